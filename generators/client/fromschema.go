package client

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/typegen"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// typesFolder takes the types that are made from CRDs and OpenAPI.
const typesFolder = "apis"

// readSchemas makes Go types for the kinds that have none, and returns their files.
func (a *api) readSchemas() []target.File {
	in := a.in
	schemas := &model.API{Packages: filter(in.API.Packages, func(p *model.Package) bool { return p.GoPath == "" || p.Path == model.MetaPath })}
	if len(schemas.Resources()) == 0 {
		return nil
	}
	// The types get no markers, so that running crd2x or controller-gen on ./... does not make CRDs of a third party's
	// kinds.
	types, diags := typegen.Generate(typegen.Request{API: schemas, Templates: in.Borrowed, ImportPath: path.Join(a.root, typesFolder), Pos: in.Pos})
	a.diags.Add(diags...)
	resources := map[*schema.Resource]*model.Resource{}
	for _, r := range schemas.Resources() {
		resources[&r.Resource] = r
	}
	for _, p := range types.Packages {
		v := &version{Name: p.Version, Types: p, folder: folderOf(p.Path)}
		for _, k := range p.Kinds {
			v.Kinds = append(v.Kinds, a.schemaKind(v, k, resources[k.Resource]))
			v.pos = k.Resource.Pos
		}
		a.packages = append(a.packages, v)
	}
	for i := range types.Files {
		types.Files[i].Path = path.Join(typesFolder, types.Files[i].Path)
	}
	return types.Files
}

func (a *api) schemaKind(v *version, source *goapi.Kind, r *model.Resource) *kind {
	k := &kind{
		Version: v, Name: r.Kind, Resource: r.Plural, Plural: spellPlural(source.Type.Name, r.Plural), ListName: source.ListName, listKind: r.ListKind,
		Namespaced: r.Namespaced, Scale: r.Scale, Deprecation: deprecation(r), named: source.Type, decl: r.Decl, hasStatus: r.Status, pos: r.Pos,
	}
	k.verbs = filter(allVerbs, func(verb string) bool {
		onServer := strings.ToLower(strings.TrimSuffix(verb, "Status"))
		return slices.Contains(r.Verbs, strings.Replace(onServer, "apply", "patch", 1))
	})
	if r.Scale != nil {
		k.Methods = scaleMethods(strings.HasPrefix(r.Decl.Source, "io.k8s.api."))
	}
	a.trimVerbs(k)
	return k
}

// trimVerbs drops the methods that a kind cannot have: those of a status that it lacks, or of a part that is left out.
func (a *api) trimVerbs(k *kind) {
	k.verbs = filter(k.verbs, func(verb string) bool {
		return (k.hasStatus || !strings.HasSuffix(verb, "Status")) && (a.Makes(applyPart) || !strings.HasPrefix(verb, "apply"))
	})
	k.Methods = filter(k.Methods, func(m *method) bool { return a.Makes(applyPart) || m.Verb != "apply" })
}

func deprecation(r *model.Resource) string {
	if !r.Deprecated {
		return ""
	}
	return strings.Join(strings.Fields(cmp.Or(r.DeprecationWarning, r.APIVersion()+" "+r.Kind+" is deprecated.")), " ")
}
