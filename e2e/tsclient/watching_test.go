package tsclient

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestInformers(t *testing.T) {
	t.Parallel()
	runTests(t, newProject(t), "informers.test.ts")
}

// TestWatchingAtScale has a server of its own, since it restores and resets it.
func TestWatchingAtScale(t *testing.T) {
	t.Parallel()
	browser := chromium(t)
	server := apiserver.StartFull(t)
	server.Install(t, crds)
	dir := newProject(t)
	esbuild(t, dir, "scale.page.ts", "--platform=browser", "--outfile=public/page.js")
	harness.Write(t, dir, "public/index.html", "<!doctype html>")
	runTests(t, dir, "scale.test.ts", browser, "PAGE_URL="+nginx(t, server, dir), "CONTROL_URL="+controlPanel(t, server))
}

// controlPanel lets the TypeScript test back up, restore and reset the server. It returns the URL.
func controlPanel(t *testing.T, server *apiserver.Server) string {
	t.Helper()
	backup := t.TempDir()
	mux := http.NewServeMux()
	handle := func(name string, action func(*testing.T)) {
		mux.HandleFunc("POST /"+name, func(w http.ResponseWriter, _ *http.Request) {
			if !t.Run(name, action) {
				w.WriteHeader(http.StatusInternalServerError)
			}
		})
	}
	handle("backup", func(t *testing.T) { server.Backup(t, backup) })
	handle("restore", func(t *testing.T) { server.Restore(t, backup) })
	handle("reset", func(t *testing.T) {
		server.Restore(t, t.TempDir())
		server.Install(t, crds)
	})
	panel := httptest.NewServer(mux)
	t.Cleanup(panel.Close)
	return panel.URL
}

const nginxConfig = `daemon off;
master_process off;
pid nginx.pid;
events {}
http {
  access_log off;
  client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
  types { text/html html; text/javascript js; }
  upstream localhost { server %s; }
  server {
    listen %s;
    root public;
    set $user_token %s;
    %s
  }
}`

var (
	nginxBlock      = regexp.MustCompile("(?s)```nginx\n(.*?)```")
	upgradeSettings = regexp.MustCompile(`proxy_set_header (Upgrade|Connection) .*`)
	streamSettings  = regexp.MustCompile(`proxy_(buffering|http_version) .*`)
)

// nginx serves dir/public, and the server with the manual's settings under /k8s. Under /no-upgrade it lacks those for
// WebSocket, and under /defaults also those for HTTP. It returns the URL.
func nginx(t *testing.T, server *apiserver.Server, dir string) string {
	t.Helper()
	documented := nginxBlock.FindStringSubmatch(harness.Read(t, harness.Path("docs/typescript-watching.md")))[1]
	documented = strings.NewReplacer("kubernetes.default.svc", "localhost", "/etc/nginx/cluster-ca.crt", "ca.crt").Replace(documented)
	noUpgrade := upgradeSettings.ReplaceAllString(documented, "")
	defaults := streamSettings.ReplaceAllString(noUpgrade, "")
	locations := documented + strings.Replace(noUpgrade, "/k8s/", "/no-upgrade/", 1) + strings.Replace(defaults, "/k8s/", "/defaults/", 1)

	address := "127.0.0.1:" + apiserver.FreePort(t)
	harness.Write(t, dir, "ca.crt", string(server.Config.CAData))
	harness.Write(t, dir, "nginx.conf", fmt.Sprintf(nginxConfig, strings.TrimPrefix(server.Config.Host, "https://"), address, server.Config.BearerToken, locations))
	args := []string{"-p", dir, "-c", "nginx.conf", "-e", os.DevNull}
	harness.Run(t, dir, "nginx", append(args, "-t")...)
	command := exec.CommandContext(t.Context(), "nginx", args...)
	harness.Must(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	for range 600 {
		if connection, err := net.Dial("tcp", address); err == nil {
			harness.Must(t, connection.Close())
			return "http://" + address
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Fatal("nginx does not listen")
	return ""
}

// BenchmarkInformer reports the time that Node measures, which leaves out its own start.
func BenchmarkInformer(b *testing.B) {
	dir := harness.NodeProject(b)
	harness.Must(b, os.CopyFS(dir, os.DirFS("ts")))
	harness.CRD2X(b, dir, "ts", "--client", "-o", "gen", crds)
	harness.Run(b, dir, harness.Path("node_modules/.bin/esbuild"), "informer.bench.ts", "--bundle", "--format=esm", "--platform=node", "--outfile=bench.mjs")
	for _, objects := range []string{"5000", "10000", "20000", "40000"} {
		b.Run(objects, func(b *testing.B) {
			total := 0.0
			for b.Loop() {
				ms, err := strconv.ParseFloat(strings.TrimSpace(harness.RunWith(b, []string{"OBJECTS=" + objects}, dir, "node", "bench.mjs")), 64)
				harness.Must(b, err)
				total += ms
			}
			b.ReportMetric(total/float64(b.N)*1e6, "ns/op")
		})
	}
}
