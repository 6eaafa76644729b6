package golang

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// normalizer amends the markers that the collector holds, once, so that every target reads the same ones.
type normalizer struct {
	program         *Program
	asControllerGen bool
	// names are those of the known markers, once a misspelling has needed them.
	names []string
	diags diag.List
}

func (n *normalizer) normalizeMarkers(pkg *loader.Package) {
	byNode, _ := n.program.collector.MarkersInPackage(pkg) // there were no errors
	if !n.asControllerGen {
		n.inferGroup(pkg, byNode)
	}
	for node, values := range byNode {
		if spec, isType := node.(*ast.TypeSpec); isType && n.program.IsOwn(pkg) {
			if name, ok := pkg.TypesInfo.Defs[spec.Name].(*types.TypeName); ok {
				n.completeEnum(name, values)
				n.applyGenclientTags(name, values)
			}
		}
		splitInterfaces(values)
		orderMarkers(values)
	}
}

// splitInterfaces gives controller-tools the one string for each interface that it expects.
func splitInterfaces(values markers.MarkerValues) {
	var names []any
	for _, value := range values[interfacesTag] {
		for name := range strings.SplitSeq(string(value.(Tag)), ",") {
			name = strings.Trim(name, "\" `")
			if !slices.Contains(names, any(name)) {
				names = append(names, name)
			}
		}
	}
	if names != nil {
		values[interfacesTag] = names
	}
}

// sameKeyword has the pairs of markers that set the same keyword, in the order in which they apply.
var sameKeyword = []struct{ first, second string }{
	{"kubebuilder:validation:XValidation", "k8s:immutable"}, {"k8s:enum", "kubebuilder:validation:Enum"},
	{"k8s:maxItems", "kubebuilder:validation:MaxItems"}, {"k8s:minimum", "kubebuilder:validation:Minimum"},
	{"k8s:maximum", "kubebuilder:validation:Maximum"}, {"k8s:listType", "listType"}, {"listMapKey", "k8s:listMapKey"}, {"mapType", "structType"},
}

// orderMarkers joins the markers that set one keyword, since controller-tools would apply them in a random order.
func orderMarkers(values markers.MarkerValues) {
	if len(values) < 2 {
		return
	}
	for _, pair := range sameKeyword {
		if first, second := values[pair.first], values[pair.second]; first != nil && second != nil {
			values[pair.first], values[pair.second] = slices.Concat(first, second), []any{struct{}{}} // still present, but applies nothing
		}
	}
	if values.Get("kubebuilder:skipversion") != nil { // these fail if their version is already gone
		for _, name := range []string{"subresource:status", "subresource:scale", "printcolumn", "selectablefield"} {
			delete(values, "kubebuilder:"+name)
		}
	}
}

var versionName = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

// inferGroup takes a missing +groupName from the GroupName constant that code-generator's layout has.
func (n *normalizer) inferGroup(pkg *loader.Package, byNode map[ast.Node]markers.MarkerValues) {
	group, ok := pkg.Types.Scope().Lookup("GroupName").(*types.Const)
	if _, version := n.program.GroupVersion(pkg); ok && version == "" && versionName.MatchString(pkg.Name) && group.Val().Kind() == constant.String {
		byNode[pkg.Syntax[0]]["groupName"] = []any{constant.StringVal(group.Val())}
		n.program.indexOf(pkg.Types).markers["groupName"] = byNode[pkg.Syntax[0]]["groupName"]
	}
}

// completeEnum adds the computed constants, which +k8s:enum passes over in controller-tools.
func (n *normalizer) completeEnum(name *types.TypeName, values markers.MarkerValues) {
	if values.Get(crdmarkers.K8sEnumTag) == nil {
		return
	}
	var texts []string
	for _, c := range n.program.Constants(name) {
		if c.Val().Kind() != constant.String {
			return
		}
		texts = append(texts, constant.StringVal(c.Val()))
		if n.asControllerGen && !c.IsLiteral {
			n.diags.Add(diag.Warnf(n.program.Pos(c.Pos()), "controller-gen leaves the computed constant %s out of the enum", c.Name()).As("computed-constant").
				Fix("write its value as one string, or use crd2x crd"))
		}
	}
	if len(texts) == 0 || n.asControllerGen {
		return
	}
	slices.SortFunc(texts, func(a, b string) int { return cmp.Compare(schema.StringValue(a), schema.StringValue(b)) })
	var enum crdmarkers.Enum
	for _, text := range slices.Compact(texts) {
		enum = append(enum, text)
	}
	values[crdmarkers.K8sEnumTag] = []any{enum}
}

// applyGenclientTags takes a kind's scope from +genclient:nonNamespaced and its plural from +resourceName, unless
// +kubebuilder:resource sets them.
func (n *normalizer) applyGenclientTags(name *types.TypeName, values markers.MarkerValues) {
	const key = "kubebuilder:resource"
	isCluster := values.Get("genclient:nonNamespaced") != nil
	plural, _ := values.Get("resourceName").(Tag)
	if !isCluster && plural == "" {
		return
	}
	var resource crdmarkers.Resource
	if all := values[key]; len(all) > 0 {
		resource = all[len(all)-1].(crdmarkers.Resource) // the last one decides the scope
	}
	if !n.asControllerGen {
		if isCluster {
			resource.Scope = cmp.Or(resource.Scope, "Cluster")
		}
		if !slices.ContainsFunc(values[key], func(value any) bool { return value.(crdmarkers.Resource).Path != "" }) {
			resource.Path = strings.TrimSpace(string(plural))
		}
		values[key] = append(values[key], resource)
	}
	if isCluster && resource.Scope != "Cluster" {
		n.diags.Add(diag.Warnf(n.program.Pos(name.Pos()), "%s is +genclient:nonNamespaced, but its CRD is namespaced", name.Name()).As("scope-mismatch").
			Fix("write +kubebuilder:resource:scope=Cluster, or remove the tag"))
	}
}
