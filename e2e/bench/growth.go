//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// growth compares each input with a tenth of it.
func (b *bench) growth() []comparison {
	crd2x := func(args ...string) []command { return []command{append(command{b.crd2x}, args...)} }
	site := func(input string) []command { return crd2x("docs", input, "--format", "html", "-o", "out") }
	return []comparison{
		{work: "Growth: 40,000 objects to a fitted CRD", peer: "4,000 objects", runs: 3,
			ours: crd2x(fit(b.manyObjects(40_000))...), theirs: crd2x(fit(b.manyObjects(4_000))...)},
		{work: "Growth: 1,000 versions to a site", peer: "100 versions", runs: 3,
			ours: site(b.manyVersions(1000)), theirs: site(b.manyVersions(100))},
		{work: "Growth: ten copies to TypeScript", peer: "one copy", runs: 3, prepare: b.writeCopies,
			ours: b.typeScript("copies"), theirs: b.typeScript("copies/0")},
	}
}

func fit(input string) []string { return []string{"crd", input, "--fit", "-o", "out"} }

// manyObjects writes a CRD whose spec has many small objects, and returns its name.
func (b *bench) manyObjects(count int) string {
	const object = `"p%d": {"type": "object", "description": "Object %[1]d.", "properties": {"q": {"type": "string", "description": "A field."}}}`
	objects := make([]string, count)
	for i := range objects {
		objects[i] = fmt.Sprintf(object, i)
	}
	return b.writeCRD(fmt.Sprintf("objects-%d.json", count), 1, strings.Join(objects, ",\n"))
}

// manyVersions writes a CRD with many small versions, and returns its name.
func (b *bench) manyVersions(count int) string {
	return b.writeCRD(fmt.Sprintf("versions-%d.json", count), count, `"a": {"type": "string"}`)
}

func (b *bench) writeCRD(name string, versionCount int, properties string) string {
	const (
		version = `{"name": "v%d", "served": true, "storage": %t,
 "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": {"type": "object", "properties": {%s}}}}}}`
		crd = `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "vms.example.com"},
 "spec": {"group": "example.com", "scope": "Namespaced", "names": {"kind": "Vm", "plural": "vms"}, "versions": [%s]}}`
	)
	versions := make([]string, versionCount)
	for i := range versions {
		versions[i] = fmt.Sprintf(version, i+1, i == 0, properties)
	}
	b.write(name, fmt.Appendf(nil, crd, strings.Join(versions, ",\n")))
	return name
}

var groupLine = regexp.MustCompile(`(?m)^(  group: |  name: [a-z0-9]+\.)`)

// writeCopies writes the corpus ten times, under different groups.
func (b *bench) writeCopies() {
	originals := yamlFiles(b.crds)
	if b.corpus != "" {
		originals = yamlFiles(filepath.Join(b.corpus, "*", "crds"))
	}
	for number := range 10 {
		for i, name := range originals {
			b.write(fmt.Sprintf("copies/%d/%d.yaml", number, i), groupLine.ReplaceAll(value(os.ReadFile(name)), fmt.Appendf(nil, "${1}copy%d.", number)))
		}
	}
}
