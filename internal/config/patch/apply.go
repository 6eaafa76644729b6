package patch

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	strictjson "sigs.k8s.io/json"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// Apply gives a CRD with the labels, annotations and conversion webhook, and then each patch that selects it. It is nil after an error.
func (s *Set) Apply(crd *api.CRD, manifest *api.Manifest) (*api.Manifest, diag.List) {
	if len(s.Expressions) > 0 {
		text, _ := json.Marshal(manifest.Object) // writing it reports a failure
		if _, found := s.Expressions.Split(string(text)); len(found) > 0 {
			return nil, diag.List{diag.Errorf(crd.Pos, "%s holds the word that stands in for ${{ %s }}", manifest.Object.Name, found[0]).As("invalid-expression").
				Fix("put the expression in parentheses, which gives it another word")}
		}
	}
	if s.SetsMetadata() {
		manifest = s.withMetadata(manifest)
	}
	if s.webhook.selects(crd) {
		manifest = s.webhook.apply(manifest)
	}
	for _, p := range s.patches {
		if !p.selects(crd) {
			continue
		}
		var diags diag.List
		manifest, diags = p.apply(manifest)
		if manifest == nil {
			return nil, diags
		}
	}
	return manifest, nil
}

func (s *Set) withMetadata(before *api.Manifest) *api.Manifest {
	with := func(own map[string]string, settings []setting) map[string]string {
		all := map[string]string{}
		maps.Copy(all, own)
		for _, s := range settings {
			all[s.key] = s.value
		}
		return all
	}
	after := *before
	after.Object = new(*before.Object)
	after.Object.Labels, after.Object.Annotations = with(before.Object.Labels, s.labels), with(before.Object.Annotations, s.annotations)
	after.Locate = func(place api.Place) diag.Pos {
		path := strings.Join(place.Rest, ".")
		for field, settings := range map[string][]setting{"metadata.labels": s.labels, "metadata.annotations": s.annotations} {
			i := slices.IndexFunc(settings, func(s setting) bool { return path == field || path == field+"."+s.key })
			if i >= 0 && place.Version == "" {
				return settings[i].pos
			}
		}
		return before.Locate(place)
	}
	return &after
}

func (p patch) apply(before *api.Manifest) (*api.Manifest, diag.List) {
	name := before.Object.Name
	fail := func(pos diag.Pos, remedy, format string, args ...any) diag.List {
		return diag.List{diag.Errorf(pos, "cannot patch "+strings.ReplaceAll(name, "%", "%%")+": "+format, args...).As("failed-patch").Fix("%s", remedy)}
	}
	old, err := documentOf(before)
	if err != nil {
		return nil, fail(p.node.Pos(), "check the CRD's defaults, examples and limits", "%v", err)
	}
	text, pos, err := p.run(old)
	if err != nil {
		return nil, fail(pos, "check the path against the CRD, and choose the CRDs that have it with only", "%v", err)
	}
	object := &apiextensionsv1.CustomResourceDefinition{}
	if err := strictjson.UnmarshalCaseSensitivePreserveInts(text, object); err != nil {
		var path []string
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			path = strings.Split(mismatch.Field, ".")
		}
		return nil, fail(p.locate(path), "give the key a value of the type that it names", "%v", err)
	}
	if object.Kind != crdKind || object.Spec.Group != before.Object.Spec.Group || object.Spec.Names.Kind != before.Object.Spec.Names.Kind || len(object.Spec.Versions) == 0 {
		return nil, fail(p.node.Pos(), "change that in the source", "it must stay a CRD of the same group and kind, with a version")
	}
	object.Status = apiextensionsv1.CustomResourceDefinitionStatus{}
	patched := treeOf(text)
	var diags diag.List
	for _, path := range unknownKeys(patched, object) {
		key := path[len(path)-1]
		others := slices.DeleteFunc(slices.Clone(knownKeys()), func(known string) bool { return known == key })
		diags.Add(diag.Errorf(p.locate(path), "the patch sets %s in %s, and a CRD has no such key", strings.Join(path, "."), name).As("unknown-patch-key").
			Fix("%s", diag.DidYouMean(key, others, "correct its spelling or its indentation, or remove it")))
	}
	if diags.HasErrors() {
		return nil, diags
	}
	after := *before
	after.Object, after.Unpatched, after.Patch = object, before, p.node.Pos()
	after.StatesPreserve = valueAt(patched, []string{"spec", "preserveUnknownFields"}) != nil
	after.Locate = p.locator(before, object, old, text)
	return &after, nil
}

const crdKind = "CustomResourceDefinition"

// documentOf is the JSON that patches apply to. It always has labels and annotations, so that a JSON patch can add one.
func documentOf(manifest *api.Manifest) ([]byte, error) {
	object := *manifest.Object
	object.APIVersion, object.Kind = apiextensionsv1.SchemeGroupVersion.String(), crdKind
	object.Status = apiextensionsv1.CustomResourceDefinitionStatus{}
	text, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	spec := "{}"
	if manifest.StatesPreserve && !object.Spec.PreserveUnknownFields {
		spec = `{"preserveUnknownFields": false}`
	}
	return jsonpatch.MergeMergePatches(text, []byte(`{"metadata": {"labels": {}, "annotations": {}}, "spec": `+spec+`}`))
}

// run applies the patch to JSON. The position is that of what failed.
func (p patch) run(document []byte) ([]byte, diag.Pos, error) {
	if p.isMerge() {
		patched, err := jsonpatch.MergePatch(document, p.json)
		return patched, p.node.Pos(), err
	}
	operations, err := jsonpatch.DecodePatch(p.json)
	if err != nil {
		return nil, p.node.Pos(), err
	}
	patched, err := operations.Apply(document)
	for i := 0; err != nil && i < len(operations); i++ {
		if _, err := operations[:i+1].Apply(document); err != nil {
			return nil, p.node.Items()[i].Pos(), err
		}
	}
	return patched, p.node.Pos(), err
}
