//go:build unix

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
)

// extensions has an internal version, v1 and v1beta1, with the tags of all three generators.
const extensions = "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"

// versions compares the targets that a project with several versions needs.
func (b *bench) versions() comparison {
	const ownPackage = module + "/apiextensions"
	b.copyExtensions(ownPackage)
	packages := []string{ownPackage + "/v1", ownPackage + "/v1beta1"}
	// kube_codegen.sh always adds these to openapi-gen's inputs.
	shared := []string{"k8s.io/apimachinery/pkg/apis/meta/v1", "k8s.io/apimachinery/pkg/runtime", "k8s.io/apimachinery/pkg/version", "k8s.io/apimachinery/pkg/api/resource"}
	generator := func(program, file string, args ...string) command {
		return append(append(command{b.peer(program), "--go-header-file=empty.txt", "--output-file=" + file}, args...), packages...)
	}
	b.write("versions.yaml", []byte("version: 1\ninputs: ["+strings.Join(packages, ", ")+"]\n"+
		"outputs: [{target: conversion}, {target: defaults}, {target: openapi, format: go, out: out/openapi, report: out/violations.list}]\n"))
	openAPI := []string{"--output-dir=out/openapi", "--output-pkg=" + module + "/out/openapi", "--report-filename=out/violations.list",
		"--output-model-name-file=zz_generated.model_name.go", "--readonly-pkg=" + strings.Join(shared, ",")}
	return comparison{
		work: "apiextensions Go types to conversions, defaults and OpenAPI definitions", peer: "conversion-gen, defaulter-gen and openapi-gen",
		ours: []command{{b.crd2x, "generate", "-c", "versions.yaml"}},
		theirs: []command{
			generator("defaulter-gen", "zz_generated.defaults.go"),
			generator("conversion-gen", "zz_generated.conversion.go"),
			generator("openapi-gen", "zz_generated.openapi.go", append(openAPI, shared...)...),
		},
	}
}

// copyExtensions puts the API in the scratch module, since the generators write beside it.
func (b *bench) copyExtensions(importPath string) {
	source := b.sourceOf(extensions)
	for _, version := range []string{".", "v1", "v1beta1"} {
		for _, file := range value(filepath.Glob(filepath.Join(source, version, "*.go"))) {
			name := filepath.Base(file)
			if !strings.HasSuffix(name, "_test.go") {
				b.write(filepath.Join("apiextensions", version, name), bytes.ReplaceAll(value(os.ReadFile(file)), []byte(extensions), []byte(importPath)))
			}
		}
	}
}

// removeOutputs removes all that an earlier turn wrote.
func (b *bench) removeOutputs() {
	check(os.RemoveAll(filepath.Join(b.work, "out")))
	for _, name := range []string{"conversion", "defaults", "model_name"} {
		for _, file := range value(filepath.Glob(filepath.Join(b.work, "apiextensions", "*", "zz_generated."+name+".go"))) {
			check(os.Remove(file))
		}
	}
}
