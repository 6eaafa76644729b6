package suite

import (
	"maps"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
)

// Runner runs suites against an API.
type Runner struct {
	// kinds go by the names of their CRDs.
	kinds map[string]*check.Kind

	mutex sync.Mutex
	// refused has the writes that each version of each CRD refused, for Coverage.
	refused map[crdVersion][]write
}

type crdVersion struct{ crd, version string }

// NewRunner makes a runner for an API.
func NewRunner(served *check.API) *Runner {
	r := &Runner{kinds: map[string]*check.Kind{}, refused: map[crdVersion][]write{}}
	for _, crd := range served.Snapshot.CRDs {
		if len(crd.Versions) > 0 {
			r.kinds[crd.Versions[0].Resource.Plural+"."+crd.Group] = served.Kinds[schema.GroupKind{Group: crd.Group, Kind: crd.Kind}]
		}
	}
	return r
}

// Run gives the result of each case, and the faults that kept any from being judged. gates are those that are on.
func (r *Runner) Run(s *Suite, gates []string) ([]check.Case, diag.List) {
	if !s.runsWith(gates) {
		return parallel.Map(s.Cases, func(c Case) check.Case {
			return check.Case{File: c.Name.Pos.File, Name: c.Name.Value, Skipped: "needs the feature gates " + strings.Join(s.FeatureGates, ", ")}
		}), nil
	}
	subject, diags := r.subjectOf(s)
	if subject == nil {
		return nil, diags
	}
	type result struct {
		failure *check.Finding
		faults  diag.List
	}
	results := parallel.Map(s.Cases, func(c Case) result {
		t, faults := subject.prepare(c)
		if t == nil {
			return result{faults: faults}
		}
		failure := t.run()
		r.mutex.Lock()
		defer r.mutex.Unlock()
		key := crdVersion{s.CRDName.Value, t.resource.Version.Name}
		r.refused[key] = append(r.refused[key], t.refused...)
		return result{failure: failure}
	})
	var cases []check.Case
	for i, result := range results {
		diags.Add(result.faults...)
		c := check.Case{File: s.Cases[i].Name.Pos.File, Name: s.Cases[i].Name.Value}
		if result.failure != nil {
			c.Findings = []check.Finding{*result.failure}
		}
		if !result.faults.HasErrors() {
			cases = append(cases, c)
		}
	}
	return cases, diags
}

// subject is the CRD that a suite tests.
type subject struct {
	crd *apiextensionsv1.CustomResourceDefinition
	// resources has the versions that the cases may use.
	resources map[string]func() (*apiserver.Resource, diag.List)
}

func (r *Runner) subjectOf(s *Suite) (*subject, diag.List) {
	kind := r.kinds[s.CRDName.Value]
	if kind == nil {
		return nil, diag.List{diag.Errorf(s.CRDName.Pos, "the API has no CRD %s", s.CRDName.Value).As("unknown-crd").
			Fix("%s", diag.DidYouMean(s.CRDName.Value, slices.Sorted(maps.Keys(r.kinds)), "write PLURAL.GROUP, and give its CRD or Go package with --api"))}
	}
	manifest, diags := kind.Manifest()
	if manifest == nil {
		return nil, diags
	}
	sub := &subject{crd: manifest.Object, resources: map[string]func() (*apiserver.Resource, diag.List){}}
	var versions []string
	for _, version := range sub.crd.Spec.Versions {
		name := version.Name
		versions = append(versions, name)
		switch {
		case s.Version.Value != "" && s.Version.Value != name:
		case version.Served && version.Storage:
			sub.resources[name] = func() (*apiserver.Resource, diag.List) { return kind.Resource(name) }
		default:
			sub.resources[name] = sync.OnceValues(func() (*apiserver.Resource, diag.List) {
				return compile(sub.crd, name, manifest.Locate(api.Place{Version: name}))
			})
		}
	}
	if len(sub.resources) == 0 {
		return nil, diag.List{diag.Errorf(s.Version.Pos, "%s has no version %s", s.CRDName.Value, s.Version.Value).As("unknown-version").
			Fix("%s", diag.DidYouMean(s.Version.Value, versions, "it has "+strings.Join(versions, ", ")))}
	}
	return sub, nil
}

// prepare compiles the CRD version that a case uses, with and without the case's patches. The trial is nil after an
// error.
func (s *subject) prepare(c Case) (*trial, diag.List) {
	version, diags := s.versionOf(c.Initial, slices.Sorted(maps.Keys(s.resources)))
	if diags == nil && c.Updated != nil {
		_, diags = s.versionOf(c.Updated, []string{version})
	}
	if diags != nil {
		return nil, diags
	}
	t := &trial{Case: c}
	t.resource, diags = s.resources[version]()
	if t.resource == nil {
		return nil, diags
	}
	t.earlier = t.resource
	if len(c.Patches) > 0 {
		t.earlier, diags = patched(s.crd, version, c.Patches)
		if t.earlier == nil {
			return nil, diags
		}
	}
	return t, nil
}

// versionOf checks that an object is of the suite's kind, in one of some versions.
func (s *subject) versionOf(o *object, versions []string) (string, diag.List) {
	if kind := s.crd.Spec.Names.Kind; o.Value["kind"] != kind {
		return "", diag.List{diag.Errorf(o.Locate("kind"), "this object is not of the suite's kind").As("wrong-kind").Fix("write kind: %s", kind)}
	}
	var apiVersions []string
	for _, version := range versions {
		apiVersion := s.crd.Spec.Group + "/" + version
		if o.Value["apiVersion"] == apiVersion {
			return version, nil
		}
		apiVersions = append(apiVersions, apiVersion)
	}
	return "", diag.List{diag.Errorf(o.Locate("apiVersion"), "this object is not of a version that the case can test").As("unknown-version").
		Fix("write apiVersion: %s", strings.Join(apiVersions, " or "))}
}

// compile compiles a version as if the CRD had no other, so that it can be tested before it is served or stored. A
// fault is reported at pos.
func compile(crd *apiextensionsv1.CustomResourceDefinition, version string, pos diag.Pos) (*apiserver.Resource, diag.List) {
	index := slices.IndexFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == version })
	if index < 0 {
		return nil, diag.List{diag.Errorf(pos, "%s is left without version %s", crd.Name, version).As("unknown-version").Fix("keep that version")}
	}
	alone := *crd
	alone.Spec.Versions = []apiextensionsv1.CustomResourceDefinitionVersion{crd.Spec.Versions[index]}
	alone.Spec.Versions[0].Served, alone.Spec.Versions[0].Storage = true, true
	resource, err := apiserver.NewResource(&alone, &alone.Spec.Versions[0])
	if err != nil {
		return nil, diag.List{diag.Errorf(pos, "the API server cannot serve %s: %v", crd.Name, err).As("refused-crd").Fix("correct the schema")}
	}
	return resource, nil
}
