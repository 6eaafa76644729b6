package crd

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// defaultFileName is controller-gen's.
const defaultFileName = "{group}_{plural}.yaml"

// names fill the placeholders of a pattern.
type names struct{ group, plural, singular, kind string }

func namesOf(crd *api.Manifest) names {
	spec := crd.Object.Spec
	return names{spec.Group, spec.Names.Plural, spec.Names.Singular, spec.Names.Kind}
}

func (n names) fill(pattern string) string {
	return strings.NewReplacer(
		"{group}", n.group, "{plural}", n.plural, "{kind}", n.kind, "{name}", n.plural+"."+n.group,
		"{singular}", cmp.Or(n.singular, strings.ToLower(n.kind)),
	).Replace(pattern)
}

// fileName fills each segment apart, so that no name can add a folder.
func (n names) fileName(pattern string) string {
	segments := strings.Split(pattern, "/")
	for i, segment := range segments {
		segments[i] = schema.SafeSegment(n.fill(segment))
	}
	return strings.Join(segments, "/")
}

const placeholders = "the placeholders are {group}, {plural}, {singular}, {kind} and {name}"

// sampleOf fills a pattern with plain names, to judge the rest of it.
func sampleOf(pattern string) string { return names{"a", "a", "a", "A"}.fill(pattern) }

func isBundle(pattern string) bool { return sampleOf(pattern) == pattern }

func (o *options) checkFileName() diag.List {
	fault := func(cause, remedy string) diag.List {
		return diag.List{diag.Errorf(o.Of("fileName"), "the file name %q %s", o.FileName, cause).As("invalid-file-name").Fix("%s", remedy)}
	}
	sample := sampleOf(o.FileName)
	segments := strings.Split(sample, "/")
	switch {
	case strings.ContainsAny(sample, "{}"):
		return fault("has an unknown placeholder", placeholders)
	case path.IsAbs(sample) || slices.Contains(segments, ".."):
		return fault("leaves the output folder", "write a path below that folder, or choose another folder")
	case path.Ext(sample) != ".yaml" && path.Ext(sample) != ".yml":
		return fault("is not that of a YAML file", "end it with .yaml or .yml")
	case slices.ContainsFunc(segments, func(segment string) bool { return schema.SafeSegment(segment) != segment }):
		return fault("is not legal on every OS", `use / between folders, none of <>:"|?*\, and no name that Windows reserves`)
	}
	return nil
}

type plannedFile struct {
	path string
	crds []*api.Manifest
}

// planFiles gives each CRD a file, or all of them one, in the order of their names.
func (o *options) planFiles(crds []*api.Manifest, output diag.Pos) (files []plannedFile, diags diag.List) {
	if isBundle(o.FileName) {
		bundle := plannedFile{o.FileName, slices.Clone(crds)}
		slices.SortStableFunc(bundle.crds, func(a, b *api.Manifest) int { return strings.Compare(a.Object.Name, b.Object.Name) })
		for i := 1; i < len(bundle.crds); i++ {
			if first, second := bundle.crds[i-1], bundle.crds[i]; first.Object.Name == second.Object.Name {
				diags.Add(diag.Errorf(second.Locate(api.Place{}), "%s would be in %s twice", first.Object.Name, bundle.path).As("file-name-clash").
					See(first.Locate(api.Place{}), "the other one").Fix("leave one of them out of the inputs"))
			}
		}
		return []plannedFile{bundle}, diags
	}
	taken := map[string]string{}
	for _, crd := range crds {
		name := namesOf(crd).fileName(o.FileName)
		if other, isTaken := taken[strings.ToLower(name)]; isTaken && other != crd.Object.Name && o.FileName != defaultFileName {
			diags.Add(diag.Errorf(cmp.Or(o.Of("fileName"), output), "%s and %s would both be written to %s", other, crd.Object.Name, name).As("file-name-clash").
				Fix("use {name}, or both {group} and {plural}; a name without placeholders makes one bundle"))
		}
		taken[strings.ToLower(name)] = crd.Object.Name
		files = append(files, plannedFile{name, []*api.Manifest{crd}})
	}
	return files, diags
}
