package git

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crd2x/crd2x/internal/source/cache"
	"github.com/crd2x/crd2x/internal/source/remote"
)

// served is a repository behind git's own http-backend, on loopback.
type served struct {
	*httptest.Server
	t    *testing.T
	repo Repository
}

func serve(t *testing.T) served {
	program, err := exec.LookPath("git")
	if err != nil {
		t.Skip("git is not installed")
	}
	dir := t.TempDir()
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + dir, "GIT_HTTP_EXPORT_ALL=1"}, Logger: log.New(io.Discard, "", 0)}
	s := served{t: t, repo: Repository{Top: filepath.Join(dir, "repo")}}
	s.Server = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/stalls") {
			<-r.Context().Done()
		} else if _, password, _ := r.BasicAuth(); password != "secret" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			backend.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(s.Close)
	authority := filepath.Join(dir, "ca.pem")
	s.write(authority, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw})))
	for name, value := range map[string]string{
		cache.Variable: t.TempDir(), "GIT_SSL_CAINFO": authority, "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1", "no_proxy": "*", "GIT_ASKPASS": "",
	} {
		t.Setenv(name, value)
	}
	return s
}

func (s served) write(name, text string) {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// release commits crds/vm.yaml, and moves the tag v1 there.
func (s served) release(text string) (commit string) {
	s.write(filepath.Join(s.repo.Top, "crds", "vm.yaml"), text)
	for _, args := range []string{"init -b main", "add .", "commit -m release", "tag -f -m release v1"} {
		if _, err := s.repo.run(strings.Fields("-c user.name=test -c user.email=test@example.com " + args)...); err != nil {
			s.t.Fatal(err)
		}
	}
	return s.repo.Commit("HEAD")
}

// expect looks for want in the file that an input gives, or in the fault and its remedy.
func (s served) expect(credentials, rest, want string) {
	s.t.Helper()
	limits := remote.Limits{Time: time.Minute, Size: 1 << 20}
	if rest == "/stalls" {
		limits.Time = 200 * time.Millisecond
	}
	address, fault := ParseAddress("git+https://" + credentials + s.Listener.Addr().String() + rest)
	if fault != nil {
		s.t.Fatal(fault)
	}
	var got string
	switch snapshot, fault := Fetch(s.t.Context(), address, limits); {
	case fault != nil:
		got = fault.Cause + "; " + fault.Remedy
	case snapshot.Unconfirmed != "":
		got = "unconfirmed " + string(snapshot.Files["crds/vm.yaml"]) + snapshot.Unconfirmed
	default:
		got = "read " + string(snapshot.Files["crds/vm.yaml"])
	}
	if !strings.Contains(got, want) || strings.Contains(got, "secret") {
		s.t.Errorf("%s gives %q, want %q", rest, got, want)
	}
}

func TestFetchOnlineAndOffline(t *testing.T) {
	const me = "me:secret@"
	s := serve(t)
	first := s.release("first")
	s.expect(me, "/repo//crds?ref=v1", "read first")
	second := s.release("second")
	s.expect(me, "/repo//crds?ref=v1", "read second")
	s.expect(me, "/repo//crds/*.yaml?ref="+first, "read first")
	s.expect(me, "/repo//crds?ref=main", "read second")
	s.expect(me, "/repo", "read second")
	s.expect(me, "/repo//crds?ref=mian", `did you mean "main"`)
	s.expect(me, "/repo//crds?ref="+first[:8], "full id")
	s.expect(me, "/repo//crds?ref="+strings.Repeat("1", 40), "does not give out this commit")
	s.expect(me, "/repo//crd?ref=v1", `did you mean "crds"`)
	s.expect(me, "/other", "not found")
	s.expect("", "/repo", "terminal prompts disabled")
	s.expect("secret@", "/repo", "git says")
	s.expect("me:wrong-secret@", "/repo", "Authentication failed")
	s.expect(me, "/stalls", "limit of 200ms")

	s.Close()
	s.expect(me, "/repo//crds?ref=v1", "unconfirmed second")
	s.expect(me, "/repo//crds?ref=main", "unable to access")
	t.Setenv("PATH", "")
	s.expect("", "/repo//crds/*.yaml?ref="+first, "read first")
	s.expect("", "/repo//crds?ref="+second, "read second")
	s.expect(me, "/repo", "install git")
}

func TestParseAddressRefuses(t *testing.T) {
	for input, want := range map[string]string{
		"git+http://example.com/r":                    "not run over http",
		"git+ext://example.com/r":                     "not run over ext",
		"git+ssh://-v/r":                              "dash",
		"git+https://example.com/r?ref=--depth":       "no branch",
		"git+https://example.com/r?ref=a:b":           "no branch",
		"git+https://example.com/r?ref=":              "no branch",
		"git+https://example.com/r//a?tag=v1":         "only ?ref=",
		"git+https://example.com/r//a/../..":          "leads out",
		"git+https://example.com/r.git@v1":            "not valid",
		"git+https://me:1/secret@example.com/r":       "not valid",
		"git+https://me:1//secret@example.com/r":      "not valid",
		"git+https://me:secret#1@example.com/r//crds": "not valid",
	} {
		if _, fault := ParseAddress(input); fault == nil || !strings.Contains(fault.Cause, want) || strings.Contains(fault.Cause, "secret") {
			t.Errorf("%s gives %v, want %q", input, fault, want)
		}
	}
}
