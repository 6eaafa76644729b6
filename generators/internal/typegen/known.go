package typegen

import (
	"reflect"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/model"
)

var (
	metaV1       = &goapi.Package{Path: "k8s.io/apimachinery/pkg/apis/meta/v1", Name: "v1", Alias: "metav1"}
	resourcePkg  = &goapi.Package{Path: "k8s.io/apimachinery/pkg/api/resource", Name: "resource"}
	runtimePkg   = &goapi.Package{Path: "k8s.io/apimachinery/pkg/runtime", Name: "runtime"}
	intstrPkg    = &goapi.Package{Path: "k8s.io/apimachinery/pkg/util/intstr", Name: "intstr"}
	extensionsV1 = &goapi.Package{Path: "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1", Name: "v1", Alias: "apiextensionsv1"}

	machineryPackages = []*goapi.Package{metaV1, resourcePkg, runtimePkg, intstrPkg}

	flat, withMethods = goapi.Copying{ByAssignment: true}, goapi.Copying{Generated: true}

	typeMeta        = &goapi.Named{Package: metaV1, Name: "TypeMeta", Copying: flat}
	objectMeta      = &goapi.Named{Package: metaV1, Name: "ObjectMeta", Copying: withMethods}
	listMeta        = &goapi.Named{Package: metaV1, Name: "ListMeta", Copying: withMethods}
	conditionStatus = &goapi.Named{Package: metaV1, Name: "ConditionStatus", Copying: flat}
	metaTime        = &goapi.Named{Package: metaV1, Name: "Time", OwnJSON: true, Copying: withMethods}
	metaDuration    = &goapi.Named{Package: metaV1, Name: "Duration", OwnJSON: true, Copying: flat}
	quantity        = &goapi.Named{Package: resourcePkg, Name: "Quantity", OwnJSON: true, Copying: goapi.Copying{Copy: true, Generated: true}}
	intOrString     = &goapi.Named{Package: intstrPkg, Name: "IntOrString", OwnJSON: true, Copying: flat}
	rawExtension    = &goapi.Named{Package: runtimePkg, Name: "RawExtension", OwnJSON: true, Copying: withMethods}
	anyJSON         = &goapi.Named{Package: extensionsV1, Name: "JSON", OwnJSON: true, Copying: withMethods}

	// byOrigin are the Kubernetes types that are used whenever Go or OpenAPI input names them, whatever schema it gives
	// them.
	byOrigin = []*goapi.Named{
		typeMeta, objectMeta, listMeta, metaTime, metaDuration, quantity, intOrString, rawExtension, anyJSON,
		{Package: metaV1, Name: "MicroTime", OwnJSON: true, Copying: withMethods}, {Package: metaV1, Name: "FieldsV1", OwnJSON: true, Copying: withMethods},
	}
)

// originOf returns the one of byOrigin that is named "IMPORT/PATH.Name", or nil.
func originOf(name string) *goapi.Named {
	for _, named := range byOrigin {
		if name != "" && name == named.Package.Path+"."+named.Name {
			return named
		}
	}
	return nil
}

const quantityPattern = `^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`

func isQuantity(t *model.Type) bool {
	return t.Kind == model.IntOrString && allowsReformatting(t) && t.Constraints != nil && t.Constraints.Pattern == quantityPattern
}

func isTime(t *model.Type) bool {
	return t.Kind == model.String && t.Format == "date-time" && allowsReformatting(t) && (t.Constraints == nil || t.Constraints.Pattern == "")
}

// allowsReformatting reports whether a value stays valid when a Go type rewrites it, as Quantity turns 1000m into 1.
func allowsReformatting(t *model.Type) bool {
	return len(t.Enum) == 0 && (t.Constraints == nil || t.Constraints.MinLength == "")
}

// node is what the schema of one of Kubernetes' types has at a path.
type node struct {
	kind        model.Kind
	constraints model.Constraints
}

// exactSchemas are the schemas that controller-gen makes of the types in metav1 that a CRD may get. The types in
// k8s.io/api are left out: their optional fields are no pointers, so they would drop a false or an empty string.
func exactSchemas() map[string]map[string]node {
	text, list := node{kind: model.String}, node{model.Array, model.Constraints{ListType: "atomic"}}
	requirement := map[string]node{"": {kind: model.Object}, ".key": text, ".operator": text, ".values": list, ".values[]": text}
	selector := map[string]node{
		"": {model.Object, model.Constraints{MapType: "atomic"}}, ".matchLabels": {kind: model.Map}, ".matchLabels[]": text, ".matchExpressions": list,
	}
	for path, n := range requirement {
		selector[".matchExpressions[]"+path] = n
	}
	return map[string]map[string]node{"LabelSelector": selector, "LabelSelectorRequirement": requirement, "Condition": {
		"": {kind: model.Object}, ".lastTransitionTime": text, ".status": text,
		".message":            {model.String, model.Constraints{MaxLength: "32768"}},
		".observedGeneration": {model.Integer, model.Constraints{Minimum: "0"}},
		".reason":             {model.String, model.Constraints{MinLength: "1", MaxLength: "1024", Pattern: `^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$`}},
		".type": {model.String, model.Constraints{MaxLength: "316",
			Pattern: `^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`}},
	}}
}

func findStandIns(api *model.API) map[*model.Decl]*goapi.Named {
	standIns, schemas := map[*model.Decl]*goapi.Named{}, exactSchemas()
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			name, isMeta := strings.CutPrefix(decl.Known, metaV1.Path+".")
			switch {
			case decl.Resource != nil:
			case originOf(decl.Known) != nil && !decl.Derived:
				standIns[decl] = originOf(decl.Known)
			case isMeta && decl.Type.Kind == model.Object && (!decl.Derived || isExactly(decl.Type, schemas[name])):
				standIns[decl] = &goapi.Named{Package: metaV1, Name: name, Copying: withMethods}
				if name == "Condition" && decl.Derived {
					standIns[decl.Type.Field("status").Type.Decl] = conditionStatus
				}
			}
		}
	}
	return standIns
}

// isExactly checks what Decl.Known does not: constraints and defaults, and that the user has replaced or hidden nothing.
func isExactly(t *model.Type, want map[string]node) bool {
	seen := 0
	var matches func(t *model.Type, path string) bool
	matches = func(t *model.Type, path string) bool {
		hasExtras := t.Nullable || t.Default != ""
		t, seen = t.Resolved(), seen+1
		got := node{kind: t.Kind}
		if t.Constraints != nil {
			got.constraints = *t.Constraints
		}
		return !hasExtras && reflect.DeepEqual(got, want[path]) && (t.Elem == nil || !t.Open && matches(t.Elem, path+"[]")) &&
			all(t.Fields, func(f *model.Field) bool { return f.Default == "" && matches(f.Type, path+"."+f.Name) })
	}
	return matches(t, "") && seen == len(want)
}
