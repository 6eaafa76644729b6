//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// packStandIns writes the npm packages, with a script that prints its platform for each binary.
func packStandIns(t *testing.T) (folder string) {
	t.Chdir("../..")
	r := release{version: "v1.2.3", out: t.TempDir()}
	for _, p := range allPlatforms {
		must(t, r.npmBinary(p, []byte("#!/bin/sh\necho ran "+p.os+"/"+p.arch+` "$@"`)))
	}
	must(t, r.npmLaunchers(allPlatforms))
	return filepath.Join(r.out, "npm")
}

// shell runs a script with an empty npm cache, and with no registry but the given one.
func shell(t *testing.T, dir, registry, script string) string {
	t.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = dir
	command.Env = append(command.Environ(), "npm_config_registry="+registry, "npm_config_cache="+t.TempDir(), "npm_config_noproxy=127.0.0.1",
		"npm_config_audit=false", "npm_config_update_notifier=false")
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

const ranOnHost = "ran " + runtime.GOOS + "/" + runtime.GOARCH

// asMac makes Node report another platform. npm's --os and --cpu alone do not refuse a required package that does not fit.
const asMac = `export NODE_OPTIONS="--import=data:text/javascript,Object.defineProperties(process,{platform:{value:'darwin'},arch:{value:'arm64'}})";`

func TestNPMFromFiles(t *testing.T) {
	project := packStandIns(t)
	var requests atomic.Int32
	registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		t.Log("the registry is asked for", r.URL)
		http.NotFound(w, r)
	}))
	defer registry.Close()
	manual, err := os.ReadFile("docs/install.md")
	must(t, err)
	steps := regexp.MustCompile("(?s)```sh\n(npm install.*?)```").FindStringSubmatch(string(manual))[1]
	if out := shell(t, project, registry.URL, `echo '{"name": "web"}' >package.json;`+steps); !strings.Contains(out, ranOnHost+" ts config") {
		t.Errorf("the manual's steps give:\n%s", out)
	}
	for _, c := range []struct{ script, want string }{
		{"npm ci --silent; npx crd2x version", ranOnHost + " version"},
		{asMac + "npm ci --silent; npx crd2x", "ran darwin/arm64"},
		{asMac + "npm install --silent; npx crd2x", "ran darwin/arm64"},
		{"npm ci --silent --os=win32 --cpu=x64; echo node_modules/@crd2x/*/bin/*", "node_modules/@crd2x/win32-x64/bin/crd2x.exe"},
	} {
		clone := t.TempDir()
		if got := shell(t, clone, registry.URL, "cp '"+project+"'/*.* .; "+c.script); got != c.want+"\n" {
			t.Errorf("%s gives %q", c.script, got)
		}
		lock, err := os.ReadFile(filepath.Join(clone, "package-lock.json"))
		must(t, err)
		if got := strings.Count(string(lock), `"node_modules/@crd2x/`); got != len(allPlatforms) {
			t.Errorf("%s leaves %d platforms in the lock", c.script, got)
		}
	}
	if requests.Load() > 0 {
		t.Errorf("the registry got %d requests", requests.Load())
	}
}

func TestNPMFromOwnRegistry(t *testing.T) {
	folder := packStandIns(t)
	routes := http.NewServeMux()
	registry := httptest.NewServer(routes)
	defer registry.Close()
	routes.Handle("/files/", http.StripPrefix("/files", http.FileServer(http.Dir(folder))))
	tarballs := []string{"registry/crd2x-1.2.3.tgz"}
	for _, p := range allPlatforms {
		system, cpu := p.inNode()
		tarballs = append(tarballs, "crd2x-"+system+"-"+cpu+"-1.2.3.tgz")
	}
	for _, tarball := range tarballs {
		var version struct {
			manifest
			Dist map[string]string `json:"dist"`
		}
		must(t, json.Unmarshal([]byte(shell(t, folder, registry.URL, "tar -xzOf "+tarball+" package/package.json")), &version))
		version.Dist = map[string]string{"tarball": registry.URL + "/files/" + tarball}
		routes.HandleFunc("/"+strings.Replace(version.Name, "/", "%2f", 1), func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(map[string]any{"name": version.Name, "versions": map[string]any{version.Version: version}})
		})
	}
	if got := shell(t, t.TempDir(), registry.URL, "echo {} >package.json; npm install --silent --save-dev crd2x; npm ci --silent; npx crd2x"); got != ranOnHost+"\n" {
		t.Errorf("got %q", got)
	}
}
