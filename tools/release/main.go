// Command release builds crd2x for every platform, and writes archives, checksums and npm packages.
// The same commit and Go version give the same bytes. `make dist` runs it from the top of the repository.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// platform is a GOOS and a GOARCH.
type platform struct{ os, arch string }

var allPlatforms = []platform{
	{"darwin", "amd64"}, {"darwin", "arm64"}, {"linux", "amd64"}, {"linux", "arm64"}, {"windows", "amd64"}, {"windows", "arm64"},
}

func (p platform) executable() string {
	if p.os == "windows" {
		return "crd2x.exe"
	}
	return "crd2x"
}

type release struct {
	version, out string
	checksums    strings.Builder
}

func main() {
	log.SetFlags(0)
	var r release
	flag.StringVar(&r.version, "version", "", "the version, such as v1.2.3")
	flag.StringVar(&r.out, "o", "dist", "the output folder")
	only := flag.String("only", "", "build only these platforms, such as linux/amd64,windows/amd64")
	flag.Parse()
	if !regexp.MustCompile(`^v\d+\.\d+\.\d+(-[\w.-]+)?$`).MatchString(r.version) {
		log.Fatalf("%q is not a version such as v1.2.3", r.version)
	}
	var built []platform
	for _, p := range allPlatforms {
		if *only == "" || strings.Contains(*only, p.os+"/"+p.arch) {
			check(r.writePlatform(p))
			built = append(built, p)
		}
	}
	check(r.npmLaunchers(built))
	check(r.write("checksums.txt", []byte(r.checksums.String())))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// writePlatform builds the binary for one platform, and writes its archive and its npm package.
func (r *release) writePlatform(p platform) error {
	binary, err := r.build(p)
	if err != nil {
		return err
	}
	files, err := readFiles("LICENSE", "README.md")
	if err != nil {
		return err
	}
	name, pack := fmt.Sprintf("crd2x_%s_%s_%s", strings.TrimPrefix(r.version, "v"), p.os, p.arch), tarGzip
	extension := ".tar.gz"
	if p.os == "windows" {
		extension, pack = ".zip", zipped
	}
	archive, err := pack(append(files, file{p.executable(), binary, true}))
	if err != nil {
		return err
	}
	fmt.Fprintf(&r.checksums, "%x  %s\n", sha256.Sum256(archive), name+extension)
	if err := r.write(name+extension, archive); err != nil {
		return err
	}
	return r.npmBinary(p, binary)
}

func (r *release) build(p platform) ([]byte, error) {
	dir, err := os.MkdirTemp("", "crd2x-release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, p.executable())
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version="+r.version, "-o", path, "./cmd/crd2x")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch, "GOAMD64=v1", "GOARM64=v8.0")
	if out, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building for %s/%s: %w\n%s", p.os, p.arch, err, out)
	}
	return os.ReadFile(path)
}

func (r *release) write(name string, data []byte) error {
	path := filepath.Join(r.out, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	fmt.Println(path)
	return os.WriteFile(path, data, 0o666)
}
