//go:build unix

package main

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

const testVersion = "v0.0.1-test"

func checkInstalled(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	if got := execute(t, dir, program, append(args, "version")...); got != "crd2x "+testVersion+"\n" {
		t.Errorf("the version is %q", got)
	}
	c := findCase(t, "ts/config")
	c.Prepare(t, dir)
	c.Run(t, dir, func(dir string, more []string) *exec.Cmd {
		command := exec.Command(program, append(args, more...)...)
		command.Dir = dir
		return command
	}, false)
}

func TestReleaseAndNPM(t *testing.T) {
	requireEnv(t, "CRD2X_FULL", "make test-install")
	first, second := t.TempDir(), t.TempDir()
	for _, dir := range []string{first, second} {
		execute(t, "../..", "go", "run", "./tools/release", "-version", testVersion, "-only", runtime.GOOS+"/"+runtime.GOARCH, "-o", dir)
	}
	if !maps.EqualFunc(golden.ReadTree(t, first), golden.ReadTree(t, second), bytes.Equal) {
		t.Error("two builds differ")
	}
	execute(t, first, "shasum", "-a", "256", "-c", "checksums.txt")
	execute(t, first, "sh", "-c", "tar -xzf crd2x_*.tar.gz")
	checkInstalled(t, t.TempDir(), filepath.Join(first, "crd2x"))

	project := t.TempDir()
	golden.WriteTree(t, project, map[string][]byte{"package.json": []byte("{}")})
	execute(t, project, "sh", "-c", `npm install --offline --ignore-scripts --no-audit "$0"/npm/*.tgz && npm ci --offline --no-audit`, first)
	checkInstalled(t, project, "npx", "--offline", "crd2x")
	check := exec.Command("npx", "--offline", "crd2x", "ts", "crd.yaml", "-o", "none", "--check")
	check.Dir = project
	if check.Run() == nil || check.ProcessState.ExitCode() != 1 {
		t.Errorf("drift ends with %v", check.ProcessState)
	}
}

// TestGoInstall works outside the checkout, from a tagged copy of it behind a local git URL.
func TestGoInstall(t *testing.T) {
	requireEnv(t, "CRD2X_FULL", "make test-install")
	const module = "github.com/crd2x/crd2x"
	origin, bin := t.TempDir(), t.TempDir()
	execute(t, "../..", "sh", "-c", `tar -c go.mod go.sum action.yml cmd examples generators internal templates | tar -x -C "$0"`, origin)
	execute(t, origin, "sh", "-c", `git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test && git tag "$0"`, testVersion)
	t.Setenv("GOBIN", bin)
	t.Setenv("GOFLAGS", "-trimpath -modcacherw")

	t.Run("from a clone", func(t *testing.T) {
		execute(t, origin, "go", "install", "./cmd/crd2x")
		checkInstalled(t, t.TempDir(), filepath.Join(bin, "crd2x"))
		must(t, os.Remove(filepath.Join(bin, "crd2x")))
	})

	// A module cache of its own keeps the made-up version out of the real one, which serves it the dependencies.
	t.Setenv("GOPROXY", "file://"+goEnv(t, "GOMODCACHE")+"/cache/download,"+goEnv(t, "GOPROXY"))
	for name, value := range map[string]string{
		"GOMODCACHE": t.TempDir(), "GOPRIVATE": module, "GOSUMDB": "off", "GIT_ALLOW_PROTOCOL": "file",
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "url.file://" + origin + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + module,
	} {
		t.Setenv(name, value)
	}

	t.Run("from a git URL", func(t *testing.T) {
		execute(t, t.TempDir(), "go", "install", module+"/cmd/crd2x@"+testVersion)
		checkInstalled(t, t.TempDir(), filepath.Join(bin, "crd2x"))
	})

	t.Run("in go:generate", testGoGenerate)

	t.Run("as a tool with its own modfile", func(t *testing.T) {
		dir := t.TempDir()
		const goMod = "module example.com/user\n\ngo 1.26.0\n"
		golden.WriteTree(t, dir, map[string][]byte{
			"go.mod":      []byte(goMod),
			"generate.go": []byte("package user\n\n//go:" + "generate go tool -modfile=tools.mod crd2x ts crd.yaml -o gen\n"),
		})
		execute(t, dir, "go", "mod", "init", "-modfile=tools.mod", "tools")
		execute(t, dir, "go", "get", "-modfile=tools.mod", "-tool", module+"/cmd/crd2x@"+testVersion)
		checkInstalled(t, dir, "go", "tool", "-modfile=tools.mod", "crd2x")
		execute(t, dir, "go", "generate", "./...")
		files := golden.ReadTree(t, dir)
		if files["gen/index.ts"] == nil || string(files["go.mod"]) != goMod || !strings.Contains(string(files["tools.mod"]), "k8s.io/apimachinery") {
			t.Errorf("go.mod:\n%s\ntools.mod:\n%s", files["go.mod"], files["tools.mod"])
		}
	})
}

// testGoGenerate runs the manual's line. The field's type lies in a module that only the layout under test provides.
func testGoGenerate(t *testing.T) {
	line := strings.Replace(blocks(readFile(t, "../../docs/install.md"), "go")[0], "VERSION", testVersion, 1)
	const replace = "require example.com/sizes v0.0.0\nreplace example.com/sizes => ./sizes\n"
	for _, c := range []struct{ name, requires, setup, flags string }{
		{"plain", replace, "true", ""},
		{"vendor", replace, "go mod vendor && rm -r sizes", ""},
		{"vendor in GOFLAGS", replace, "go mod vendor && rm -r sizes", " -mod=vendor"},
		{"workspace", "", "go work init . sizes", ""},
		{"workspace and vendor", replace, "go work init . && go work vendor && rm -r sizes", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir, goMod := t.TempDir(), "module example.com/user\n\ngo 1.26.0\n"+c.requires
			golden.WriteTree(t, dir, map[string][]byte{
				"go.mod":         []byte(goMod),
				"generate.go":    []byte("package user\n\n" + line),
				"crd2x.yaml":     []byte("version: 1\ninputs: [./api/v1]\noutputs: [{target: deepcopy}]\n"),
				"api/v1/vm.go":   []byte("// +kubebuilder:object:generate=true\npackage v1\n\nimport \"example.com/sizes\"\n\ntype Vm struct{ Disks sizes.List }\n"),
				"sizes/go.mod":   []byte("module example.com/sizes\n\ngo 1.26.0\n"),
				"sizes/sizes.go": []byte("package sizes\n\ntype List []int32\n"),
			})
			execute(t, dir, "sh", "-c", c.setup)
			t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+c.flags)
			execute(t, dir, "go", "generate", "./...")
			if got := readFile(t, dir+"/api/v1/zz_generated.deepcopy.go"); !strings.Contains(got, "make(sizes.List") {
				t.Errorf("the list is not copied:\n%s", got)
			}
			if got := readFile(t, dir+"/go.mod"); got != goMod {
				t.Errorf("go.mod became:\n%s", got)
			}
		})
	}
}
