package naming

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
)

// knownType is one of Kubernetes' own types. The table is written out, not read from k8s.io/api, so that a newer
// Kubernetes library never renames anything.
type knownType struct {
	pkg, name string
	// structure is in the notation of appendStructure.
	structure string
	// fits tells twins apart, and keeps a structure that is too common from matching by chance. It may be nil.
	fits func(*use) bool
}

func (k *knownType) goType() string { return k.pkg + "." + k.name }

const (
	metaV1 = "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreV1 = "k8s.io/api/core/v1"

	requirement      = "{key!:string,operator!:string,values:[string]}"
	labelSelector    = "{matchExpressions:[" + requirement + "],matchLabels:map[string]}"
	nodeSelectorTerm = "{matchExpressions:[" + requirement + "],matchFields:[" + requirement + "]}"
	keySelector      = "{key!:string,name:string,optional:boolean}"
	httpHeader       = "{name!:string,value!:string}"
)

var knownTypes = []*knownType{
	{metaV1, "Condition", `{lastTransitionTime!:string/date-time,message!:string,observedGeneration:integer/int64,reason!:string,status!:string="False"="True"="Unknown",type!:string}`, nil},
	{metaV1, "LabelSelector", labelSelector, nil},
	{metaV1, "LabelSelectorRequirement", requirement, within("LabelSelector")},
	{coreV1, "NodeSelector", "{nodeSelectorTerms!:[" + nodeSelectorTerm + "]}", nil},
	{coreV1, "NodeSelectorTerm", nodeSelectorTerm, nil},
	{coreV1, "NodeSelectorRequirement", requirement, within("NodeSelectorTerm")},
	{coreV1, "ConfigMapKeySelector", keySelector, selectsFrom("configmap")},
	{coreV1, "SecretKeySelector", keySelector, func(u *use) bool { return selectsFrom("secret")(u) || isAtomic(u) }},
	{coreV1, "LocalObjectReference", "{name:string}", isAtomic},
	{coreV1, "ObjectReference", "{apiVersion:string,fieldPath:string,kind:string,name:string,namespace:string,resourceVersion:string,uid:string}", nil},
	{coreV1, "TypedLocalObjectReference", "{apiGroup:string,kind!:string,name!:string}", isAtomic},
	{coreV1, "ObjectFieldSelector", "{apiVersion:string,fieldPath!:string}", nil},
	{coreV1, "ResourceFieldSelector", "{containerName:string,divisor:intOrString,resource!:string}", nil},
	{coreV1, "KeyToPath", "{key!:string,mode:integer/int32,path!:string}", nil},
	{coreV1, "Toleration", "{effect:string,key:string,operator:string,tolerationSeconds:integer/int64,value:string}", nil},
	{coreV1, "ResourceRequirements", "{claims:[{name!:string,request:string}],limits:map[intOrString],requests:map[intOrString]}", nil},
	{coreV1, "HTTPGetAction", "{host:string,httpHeaders:[" + httpHeader + "],path:string,port!:intOrString,scheme:string}", nil},
	{coreV1, "HTTPHeader", httpHeader, within("HTTPGetAction")},
	{coreV1, "TCPSocketAction", "{host:string,port!:intOrString}", func(u *use) bool { return u.step.key == "tcpSocket" }},
	{coreV1, "ExecAction", "{command:[string]}", func(u *use) bool { return u.step.key == "exec" }},
	{coreV1, "PodAffinityTerm", "{labelSelector:" + labelSelector + ",matchLabelKeys:[string],mismatchLabelKeys:[string],namespaceSelector:" +
		labelSelector + ",namespaces:[string],topologyKey!:string}", nil},
}

func within(parent string) func(*use) bool {
	return func(u *use) bool { return u.parent != nil && u.parent.known != nil && u.parent.known.name == parent }
}

func isAtomic(u *use) bool { return u.typ.Constraints != nil && u.typ.Constraints.MapType == "atomic" }

// selectsFrom tells the two key selectors apart: they differ only in their docs and in where they stand.
func selectsFrom(source string) func(*use) bool {
	return func(u *use) bool {
		clue := cmp.Or(u.typ.Field("optional").Description, u.step.key)
		return strings.Contains(strings.ToLower(clue), source)
	}
}

// recognise needs a use's parent to have been recognised first. structures keeps the spelling of each shape.
func recognise(u *use, structures map[shapeID]string) *knownType {
	const mostFields = 7
	if u.isEnum() || len(u.typ.Fields) > mostFields {
		return nil
	}
	structure, ok := structures[u.shape]
	if !ok {
		structure = string(appendStructure(nil, u.typ))
		structures[u.shape] = structure
	}
	for _, k := range knownTypes {
		if k.structure == structure && (k.fits == nil || k.fits(u)) {
			return k
		}
	}
	return nil
}

// appendStructure spells a type: {field:type,required!:[item],other:map[value]}, with /format and =enum after a scalar.
// It gives up once the text is longer than any in the table.
func appendStructure(text []byte, t *model.Type) []byte {
	const longest = 500
	if len(text) > longest {
		return text
	}
	switch t.Kind {
	case model.Object:
		text = append(text, '{')
		for i, f := range byName(t.Fields) {
			if i > 0 {
				text = append(text, ',')
			}
			text = append(text, strings.Map(lettersOnly, f.Name)...)
			if f.Required {
				text = append(text, '!')
			}
			text = append(text, ':')
			if f.Type.Nullable {
				text = append(text, '?')
			}
			text = appendStructure(text, f.Type)
		}
		text = append(text, '}')
		if t.Open || t.Elem != nil {
			text = append(text, '*')
		}
	case model.Array:
		text = append(appendStructure(append(text, '['), t.Elem), ']')
	case model.Map:
		text = append(appendStructure(append(text, "map["...), t.Elem), ']')
	default:
		text = append(text, t.Kind...)
		if t.Format != "" {
			text = append(append(text, '/'), t.Format...)
		}
		for _, v := range slices.SortedFunc(slices.Values(t.Enum), func(a, b model.EnumValue) int { return cmp.Compare(a.Value, b.Value) }) {
			text = append(append(text, '='), v.Value...)
		}
	}
	return text
}

// lettersOnly keeps a field's name from passing for the notation around it.
func lettersOnly(r rune) rune {
	if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
		return r
	}
	return '_'
}

// nameKnown declares each of Kubernetes' types under its own name, if that is free. Where a package has several
// variants of one, the most used gets it.
func nameKnown(groups []*shapeGroup, names nameTable) {
	byUses := slices.Clone(groups)
	slices.SortStableFunc(byUses, func(a, b *shapeGroup) int { return cmp.Compare(len(b.uses), len(a.uses)) })
	for _, g := range byUses {
		if first := g.uses[0]; first.known != nil && names[first.known.name] == nil && first.lock.grant(first.known.name, g.uses) {
			g.neutral = first.known.name
			names[g.neutral] = &claim{shape: first.shape}
		}
	}
}
