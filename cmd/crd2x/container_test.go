//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

// stranger is a user id that no image knows.
const stranger = 12345

// engine builds one target of the Dockerfile, and returns how to run it as a user, with host:container mounts.
type engine func(t *testing.T, target string) func(user string, mounts, args []string) *exec.Cmd

func TestContainer(t *testing.T) {
	requireEnv(t, "CRD2X_CONTAINER", "make test-container")
	execute(t, "../..", "go", "mod", "download")
	var build engine
	if exec.Command("docker", "info").Run() == nil {
		build = docker
	} else {
		build = newBuildah(t)
	}
	user := os.Getuid()
	if user == 0 {
		user = stranger
	}
	for _, target := range []string{"", "slim"} {
		run := build(t, target)
		as := func(user int) golden.Runner {
			return func(dir string, args []string) *exec.Cmd {
				return run(spellUser(user), []string{dir + ":/src", goEnv(t, "GOMODCACHE") + ":/go/pkg/mod"}, args)
			}
		}
		if got, _ := as(user)(t.TempDir(), []string{"version"}).Output(); string(got) != "crd2x v0.0.0-test\n" {
			t.Errorf("the version is %q", got)
		}
		// A container is slow to start, so it gets one case of each kind of input from each area.
		tried := map[string]bool{}
		for _, c := range golden.Cases(t) {
			sort := path.Dir(c.Name) + strconv.FormatBool(c.NeedsGo)
			if tried[sort] || c.NeedsGo && target == "slim" {
				continue
			}
			tried[sort] = true
			t.Run(target+"/"+c.Name, func(t *testing.T) {
				dir := ownedBy(t, user, c)
				c.Run(t, dir, as(user), false)
				checkOwner(t, dir, user)
			})
		}
		t.Run(target+"/root leaves the files to the folder's owner", func(t *testing.T) {
			c := findCase(t, "ts/config")
			dir := ownedBy(t, user, c)
			c.Run(t, dir, as(0), false)
			checkOwner(t, dir, user)
		})
	}
}

func spellUser(id int) string {
	text := strconv.Itoa(id)
	return text + ":" + text
}

func ownedBy(t *testing.T, user int, c golden.Case) string {
	dir := t.TempDir()
	c.Prepare(t, dir)
	if user != os.Getuid() {
		execute(t, dir, "chown", "-R", spellUser(user), dir)
	}
	return dir
}

func checkOwner(t *testing.T, dir string, user int) {
	must(t, filepath.Walk(dir, func(name string, info fs.FileInfo, err error) error {
		if err == nil && int(info.Sys().(*syscall.Stat_t).Uid) != user {
			t.Errorf("%s does not belong to %d", name, user)
		}
		return err
	}))
}

func mountFlags(mounts []string) (flags []string) {
	for _, mount := range mounts {
		flags = append(flags, "-v", mount)
	}
	return flags
}

func docker(t *testing.T, target string) func(string, []string, []string) *exec.Cmd {
	image := "crd2x-test:x" + target
	execute(t, "../..", "docker", "build", "--target="+target, "--build-arg=VERSION=v0.0.0-test", "-t", image, ".")
	t.Cleanup(func() { _ = exec.Command("docker", "rmi", image).Run() })
	return func(user string, mounts, args []string) *exec.Cmd {
		return exec.Command("docker", slices.Concat([]string{"run", "--rm", "-i", "--user", user}, mountFlags(mounts), []string{image}, args)...)
	}
}

// withoutBuildahsRemarks drops the lines in which buildah repeats a command's exit status.
const withoutBuildahsRemarks = `set -o pipefail; { buildah run "$@" 2>&1 >&3 | sed -E '/^(subprocess exited with|Error: exit) status/d' >&2; } 3>&1`

// newBuildah needs neither a daemon nor a registry: it builds on a base made from the local Go toolchain.
func newBuildah(t *testing.T) engine {
	storage := t.TempDir()
	golden.WriteTree(t, storage, map[string][]byte{
		"storage.conf": []byte("[storage]\ndriver = \"vfs\"\ngraphroot = \"" + storage + "/graph\"\nrunroot = \"" + storage + "/run\"\n"),
	})
	t.Setenv("CONTAINERS_STORAGE_CONF", filepath.Join(storage, "storage.conf"))
	t.Setenv("BUILDAH_ISOLATION", "chroot")
	execute(t, "../..", "scripts/container-base.sh", "localhost/base")
	return func(t *testing.T, target string) func(string, []string, []string) *exec.Cmd {
		image := "localhost/crd2x:x" + target
		caches := mountFlags([]string{goEnv(t, "GOMODCACHE") + ":/go/pkg/mod", goEnv(t, "GOCACHE") + ":/root/.cache/go-build"})
		execute(t, "../..", "buildah", slices.Concat([]string{"bud", "--pull-never", "--target=" + target, "--build-arg=GO_IMAGE=localhost/base",
			"--build-arg=VERSION=v0.0.0-test", "-t", image}, caches, []string{"."})...)
		container := strings.TrimSpace(execute(t, ".", "buildah", "from", "--pull-never", image))
		// `buildah run` ignores the entry point, so it is read from the image.
		entrypoint := strings.Fields(strings.Trim(execute(t, ".", "buildah", "inspect", "--format={{.OCIv1.Config.Entrypoint}}", image), "[]\n"))
		return func(user string, mounts, args []string) *exec.Cmd {
			return exec.Command("bash", slices.Concat([]string{"-c", withoutBuildahsRemarks, "run", "--user", user}, mountFlags(mounts), []string{container, "--"}, entrypoint, args)...)
		}
	}
}
