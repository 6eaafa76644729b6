package remote

import (
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/crd2x/crd2x/internal/source/cache"
)

func TestDownload(t *testing.T) {
	t.Setenv(cache.Variable, t.TempDir())
	plain := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request went out over plain http") }))
	defer plain.Close()
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/file":
			_, _ = io.WriteString(w, "content"+r.Referer())
		case "/moved":
			http.Redirect(w, r, "/file", http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/downgrade":
			http.Redirect(w, r, plain.URL+"?token=secret", http.StatusFound)
		case "/page":
			_, _ = io.WriteString(w, "\n<!DOCTYPE html>")
		case "/large":
			w.Header().Set("Content-Encoding", "gzip")
			packed := gzip.NewWriter(w)
			_, _ = packed.Write(make([]byte, 2<<20))
			_ = packed.Close()
		case "/stalls":
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	digest := fmt.Sprintf("%x", sha256.Sum256([]byte("content")))
	for address, want := range map[string]string{
		server.URL + "/moved?token=secret":                     "content",
		server.URL + "/file#sha256=" + strings.ToUpper(digest): "content",
		server.URL + "/file#sha256=" + strings.Repeat("0", 64): "its sha256 is " + digest,
		server.URL + "/file#sha256=":                           "no pin",
		server.URL + "/file#":                                  "no pin",
		server.URL + "/missing":                                "404 Not Found",
		server.URL + "/loop":                                   "more than 10 times",
		server.URL + "/downgrade":                              "which is not https",
		server.URL + "/page":                                   "a web page",
		server.URL + "/large":                                  "limit of 1 MiB",
		server.URL + "/stalls":                                 "limit of 50ms",
		plain.URL:                                              "only https",
	} {
		limits := Limits{Time: time.Minute, Size: 1 << 20}
		if strings.HasSuffix(address, "/stalls") {
			limits.Time = 50 * time.Millisecond
		}
		data, fault := Download(server.Client().Transport, address, limits)
		got := string(data)
		if fault != nil {
			got = fault.Cause
		}
		if !strings.Contains(got, want) || strings.Contains(got, "secret") || (fault == nil) != (want == "content") {
			t.Errorf("%s gives %q, want %q", address, got, want)
		}
	}
	server.Close()
	for pin, isCached := range map[string]bool{"#sha256=" + digest: true, "#sha256=" + strings.Repeat("0", 64): false, "": false} {
		data, fault := Download(server.Client().Transport, server.URL+"/file"+pin, Limits{Time: time.Minute, Size: 1 << 20})
		if (string(data) == "content") != isCached || (fault == nil) != isCached {
			t.Errorf("offline, %q gives %q and %v", pin, data, fault)
		}
	}
}

func TestNameHidesSecrets(t *testing.T) {
	if got := Name("https://me:secret@example.com/a@b.yaml?token=secret#sha256=0"); got != "https://example.com/a@b.yaml" {
		t.Error(got)
	}
}
