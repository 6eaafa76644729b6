// Package ts generates TypeScript types and resource descriptors.
package ts

import (
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:        "ts",
	AlsoKnownAs: []string{"typescript"},
	Summary:     "TypeScript types, and optionally a client and Zod schemas",
	Example: `  crd2x ts config/crd/bases -o web/src/k8s
  crd2x ts ./api/... -o web/src/k8s --client --check
  kubectl get crd -o yaml | crd2x ts - -o src/k8s --only cert-manager.io`,
	Needs: target.Needs{Model: true},
	New:   func() target.Generator { return &options{ImportExtension: "js"} },
}

type options struct {
	ImportExtension string `key:"importExtension" enum:"js,ts,none" help:"the extension in imports between the generated files"`
	Client          bool   `key:"client" help:"add a typed client for browsers and Node"`
	Fake            bool   `key:"fake" help:"add the client, and an in-memory cluster for its unit tests"`
	Zod             bool   `key:"zod" help:"add Zod 4 schemas that agree with the types"`
	Precise         bool   `key:"precise" help:"make unions of the CEL rules on which fields are set, and type defaulted fields as present in Stored<T>"`
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	split := *in
	split.API = in.API.Split()
	in = &split
	type rendered struct {
		file  target.File
		diags diag.List
	}
	parts := parallel.Map(in.API.Packages, func(p *model.Package) rendered {
		view, diags := o.newModule(p, in.Pos)
		name := "module.ts.tmpl"
		if p.Path == model.MetaPath {
			name = "meta.ts.tmpl"
		}
		data, faults := in.Templates.Execute(name, p.Path, view)
		return rendered{target.File{Path: o.modulePath(p) + ".ts", Data: data}, append(diags, faults...)}
	})
	index, diags := in.Templates.Execute("index.ts.tmpl", "index.ts", o.newIndex(in.API))
	result := target.Result{Files: []target.File{{Path: "index.ts", Data: index}}}
	for _, part := range parts {
		result.Files = append(result.Files, part.file)
		diags.Add(part.diags...)
	}
	hasClient := o.Client || o.Fake
	if hasClient {
		files, faults := o.clientFiles(in.Templates)
		result.Files, diags = append(result.Files, files...), append(diags, faults...)
	}
	if hasClient && o.Precise {
		files, faults := o.storedFiles(in)
		result.Files, diags = append(result.Files, files...), append(diags, faults...)
	}
	if o.Fake {
		files, faults := o.fakeFiles(in)
		result.Files, diags = append(result.Files, files...), append(diags, faults...)
	}
	if o.Zod {
		files, faults := o.zodFiles(in)
		result.Files, diags = append(result.Files, files...), append(diags, faults...)
	}
	return result, diags
}

// modulePath is the path of a package's file, without its extension. A package that is named like one of the fixed
// files, such as index, goes to index/types.
func (o *options) modulePath(p *model.Package) string {
	name := strings.ToLower(p.Path)
	// The names of the first release's client are always reserved. Newer names are reserved only when their option is
	// on, so that existing modules do not move.
	_, isReleased := firstRuntimeFile(name + ".ts")
	isTaken := (o.Client || o.Fake) && isRuntimeModule(name) || o.Zod && slices.Contains(zodRuntimeModules, name) || o.Fake && isFakeModule(name)
	if name == "index" || isReleased || isTaken {
		return p.Path + "/types"
	}
	return p.Path
}

// specifier is how the file from imports the file to. Both are given as by modulePath.
func (o *options) specifier(from, to string) string {
	up := "./"
	for dir := path.Dir(from); dir != "."; dir = path.Dir(dir) {
		if rest, ok := strings.CutPrefix(to, dir+"/"); ok {
			to = rest
			break
		}
		up = strings.TrimPrefix(up+"../", "./")
	}
	if o.ImportExtension == "none" {
		return up + to
	}
	return up + to + "." + o.ImportExtension
}
