package client

import (
	"path"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// file is the data of one template. Group, Version, Kind and Builder are nil unless the file is about one.
type file struct {
	*api
	// Package is the name in the package clause, and Summary ends the sentence "Package NAME ...".
	Package, Summary string
	Group            *group
	Version          *version
	Kind             *kind
	Builder          *builder
	Expansions       []string

	template, path string
	home           *goapi.Package
	imports        *gowriter.Imports
	usesDeprecated bool
}

// In spells a name of another package.
func (f *file) In(p *goapi.Package, name string) string { return f.imports.Qualify(p, name) }

// Type spells a type.
func (f *file) Type(t *goapi.Type) string { return f.imports.Type(t) }

// Object spells the type of the file's kind.
func (f *file) Object() string { return f.In(f.Version.Types, f.Kind.named.Name) }

// List spells the type of its list.
func (f *file) List() string { return f.In(f.Version.Types, f.Kind.ListName) }

// Configuration spells the type of its apply configuration.
func (f *file) Configuration() string {
	return f.In(f.Version.Configurations, f.Kind.named.Name+configurationSuffix)
}

type rendered struct {
	file  target.File
	diags diag.List
}

func (f *file) execute() rendered {
	f.imports = f.newImports()
	out, diags := gowriter.Render(f.in.Templates, f.template, f.path, f, f.imports)
	if f.usesDeprecated {
		out.Data = append([]byte(allowDeprecated), out.Data...)
	}
	return rendered{out, diags}
}

const allowDeprecated = "//lint:file-ignore SA1019 Clients cover the deprecated parts of an API too.\n\n"

// templateImports are the packages that the templates spell out, with the names that differ from their folders'.
var templateImports = []struct{ path, alias string }{
	{path: "context"}, {path: "encoding/json"}, {path: "errors"}, {path: "fmt"}, {path: "maps"}, {path: "net/http"}, {path: "reflect"}, {path: "strings"}, {path: "sync"}, {path: "time"},
	{path: autoscalingPath, alias: "autoscalingv1"}, {path: "k8s.io/apimachinery/pkg/api/errors", alias: "apierrors"}, {path: schema.MetaV1, alias: "metav1"},
	{path: schema.MetaV1 + "/unstructured"}, {path: "k8s.io/apimachinery/pkg/labels"}, {path: "k8s.io/apimachinery/pkg/runtime"},
	{path: "k8s.io/apimachinery/pkg/runtime/schema"}, {path: "k8s.io/apimachinery/pkg/runtime/serializer"}, {path: "k8s.io/apimachinery/pkg/types"},
	{path: "k8s.io/apimachinery/pkg/util/managedfields"}, {path: "k8s.io/apimachinery/pkg/util/runtime", alias: "utilruntime"},
	{path: "k8s.io/apimachinery/pkg/util/json", alias: "utiljson"}, {path: "k8s.io/apimachinery/pkg/util/wait"},
	{path: "k8s.io/apimachinery/pkg/watch"}, {path: "k8s.io/client-go/discovery"},
	{path: "k8s.io/client-go/discovery/fake", alias: "fakediscovery"}, {path: "k8s.io/client-go/gentype"}, {path: "k8s.io/client-go/listers"},
	{path: "k8s.io/client-go/rest"}, {path: "k8s.io/client-go/testing"}, {path: "k8s.io/client-go/tools/cache"}, {path: "k8s.io/client-go/util/apply"},
	{path: "k8s.io/client-go/util/flowcontrol"}, {path: gowriter.MergeModule + "/typed"},
}

// templateVariables would hide an import of their name.
var templateVariables = strings.Fields(`a action b c client codecs config cs ctx data entries err f fake fieldManager g group groupVersion
	indexers informer items kind list name namespace obj options opts plain request result s source subresource tracker v value values version`)

func (f *file) newImports() *gowriter.Imports {
	imports := gowriter.NewImports(f.home.Path, templateVariables...)
	for _, spec := range templateImports {
		imports.Add(spec.path, spec.alias)
	}
	imports.Add(path.Join(f.root, informersPart, "externalversions/internalinterfaces"), "")
	imports.Add(path.Join(f.Configurations.Path, "internal"), "")
	if f.Version != nil {
		imports.Add(f.Scheme.Path, "scheme")
	}
	return imports
}
