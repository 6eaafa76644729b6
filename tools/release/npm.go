package main

import (
	"encoding/json"
	"slices"
	"strings"
)

// manifest is a package.json. It has no scripts: npm picks the binary by os and cpu.
type manifest struct {
	Name                 string            `json:"name"`
	Version              string            `json:"version"`
	Description          string            `json:"description"`
	License              string            `json:"license"`
	OS                   []string          `json:"os,omitempty"`
	CPU                  []string          `json:"cpu,omitempty"`
	PreferUnplugged      bool              `json:"preferUnplugged,omitempty"`
	Bin                  map[string]string `json:"bin,omitempty"`
	OptionalDependencies map[string]string `json:"optionalDependencies,omitempty"`
}

// inNode gives process.platform and process.arch.
func (p platform) inNode() (os, cpu string) {
	return strings.Replace(p.os, "windows", "win32", 1), strings.Replace(p.arch, "amd64", "x64", 1)
}

func (p platform) npmName() string {
	os, cpu := p.inNode()
	return "@crd2x/" + os + "-" + cpu
}

func (r *release) npmBinary(p platform, binary []byte) error {
	os, cpu := p.inNode()
	return r.npmPackage("npm", manifest{
		Name: p.npmName(), Description: "The crd2x binary for " + os + " on " + cpu,
		OS: []string{os}, CPU: []string{cpu}, PreferUnplugged: true,
	}, file{"bin/" + p.executable(), binary, true})
}

// npmLaunchers writes two packages of the launcher. The one that is installed from a file has no dependencies, since
// npm would look each one up in the public registry. The one for a team's own registry depends on the packages of the
// given platforms.
func (r *release) npmLaunchers(platforms []platform) error {
	files, err := readFiles("npm/crd2x.mjs", "README.md")
	if err != nil {
		return err
	}
	files[0].name, files[0].executable = "bin/crd2x.mjs", true
	launcher := manifest{
		Name: "crd2x", Description: "Generate TypeScript, Go, CRDs, docs and JSON Schema from a Kubernetes API",
		Bin: map[string]string{"crd2x": files[0].name}, OptionalDependencies: map[string]string{},
	}
	if err := r.npmPackage("npm", launcher, files...); err != nil {
		return err
	}
	for _, p := range platforms {
		launcher.OptionalDependencies[p.npmName()] = strings.TrimPrefix(r.version, "v")
	}
	return r.npmPackage("npm/registry", launcher, files...)
}

// npmPackage writes the tarball that `npm pack` would, under the same name.
func (r *release) npmPackage(folder string, m manifest, files ...file) error {
	m.Version, m.License = strings.TrimPrefix(r.version, "v"), "Apache-2.0"
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	licence, err := readFiles("LICENSE")
	if err != nil {
		return err
	}
	files = slices.Concat(files, licence, []file{{name: "package.json", data: append(text, '\n')}})
	for i := range files {
		files[i].name = "package/" + files[i].name
	}
	archive, err := tarGzip(files)
	if err != nil {
		return err
	}
	return r.write(folder+"/"+strings.NewReplacer("@", "", "/", "-").Replace(m.Name)+"-"+m.Version+".tgz", archive)
}
