package crd

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/config/patch"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// HelmOptions name the values that a chart's CRDs read. An empty path leaves its feature out.
type HelmOptions struct {
	Helm            bool     `key:"helm" help:"write templates for a Helm chart"`
	HelmInstall     []string `key:"helmInstall" arg:"PATH" help:"the chart's values that leave a CRD out when one is false"`
	HelmKeep        string   `key:"helmKeep" arg:"PATH" help:"the chart's value that lets helm uninstall delete the CRDs when it is false"`
	HelmLabels      string   `key:"helmLabels" arg:"PATH" help:"the chart's value that holds more labels"`
	HelmAnnotations string   `key:"helmAnnotations" arg:"PATH" help:"the chart's value that holds more annotations"`
}

func defaultHelmOptions() HelmOptions {
	return HelmOptions{HelmInstall: []string{"crds.enabled"}, HelmKeep: "crds.keep", HelmLabels: "crds.labels", HelmAnnotations: "crds.annotations"}
}

func (h HelmOptions) paths() map[string][]string {
	return map[string][]string{"helmInstall": h.HelmInstall, "helmKeep": {h.HelmKeep}, "helmLabels": {h.HelmLabels}, "helmAnnotations": {h.HelmAnnotations}}
}

func (o *options) checkHelm() (diags diag.List) {
	paths, defaults := o.paths(), defaultHelmOptions().paths()
	for _, key := range slices.Sorted(maps.Keys(paths)) {
		if !o.Helm && !slices.Equal(paths[key], defaults[key]) {
			diags.Add(diag.Errorf(o.Of(key), "%s is set, but this output is not for Helm", key).As("invalid-option").Fix("switch the option helm on, or remove this one"))
		}
		for _, path := range paths[key] {
			if sample := sampleOf(path); path != "" && (strings.ContainsAny(sample, "{} ") || slices.Contains(strings.Split(sample, "."), "")) {
				diags.Add(diag.Errorf(o.Of(key), "%s cannot be %q", key, path).As("invalid-option").Fix("write the keys below .Values, such as crds.enabled; %s", placeholders))
			}
		}
	}
	return diags
}

const resourcePolicy = "helm.sh/resource-policy"

// helmSize is what rendering adds to a CRD's applied size. An annotation counts twice: itself, and in kubectl's copy.
func (o *options) helmSize(data []byte, expressions patch.Expressions) int {
	const longestName = 253
	_, used := expressions.Split(string(data))
	size := 2 * longestName * len(used)
	if o.HelmKeep != "" {
		size += 2*len(resourcePolicy+"keep") + len(`"":"",`)
	}
	return size
}

// helmView is what helm.yaml.tmpl receives. Users' templates read these types, so their names are public.
type helmView struct {
	Objects []helmObject
}

type helmObject struct {
	Name string
	// Install is the condition on which Helm renders the CRD, or "" for always.
	Install string
	// YAML is the whole CRD as a template of Helm, with its last line end and no "---".
	YAML string
	// Spec is the end of YAML, from the line "spec:", for a chart that has metadata of its own.
	Spec string
}

func (o *options) helmObject(crd *api.Manifest, data []byte, in *target.Input) (helmObject, error) {
	text, err := escapedYAML(data, in.Patches.Expressions, o.style(in))
	if err != nil {
		return helmObject{}, err
	}
	names := namesOf(crd)
	var switches []string
	for _, path := range o.HelmInstall {
		if path != "" {
			switches = append(switches, isNotFalse(names.value(path)))
		}
	}
	spec := text[strings.Index(text, "\nspec:\n")+1:]
	return helmObject{Name: crd.Object.Name, Install: joined("and", switches), YAML: o.withValues(text, crd.Object, names), Spec: spec}, nil
}

// value reads a path so that a missing parent gives nil, as in (.Values.crds).keep.
func (n names) value(path string) string {
	expression := ".Values"
	for i, key := range strings.Split(path, ".") {
		key = n.fill(key)
		switch {
		case !token.IsIdentifier(key):
			expression = fmt.Sprintf("(index (%s | default dict) %q)", expression, key)
		case i == 0:
			expression += "." + key
		default:
			expression = "(" + expression + ")." + key
		}
	}
	return expression
}

// isNotFalse is true for a value that is not set, which `default true` cannot tell from false.
func isNotFalse(value string) string { return `ne (toString ` + value + `) "false"` }

func joined(operator string, conditions []string) string {
	if len(conditions) < 2 {
		return strings.Join(conditions, "")
	}
	return operator + " (" + strings.Join(conditions, ") (") + ")"
}

// addition is lines of labels or annotations, which render to something when the condition holds.
type addition struct{ condition, lines string }

// fromValues adds the entries of a value. Those that the CRD has are left out, since YAML takes no key twice.
func fromValues(value string, own []string) addition {
	entries := value
	if len(own) > 0 {
		entries = "omit (" + value + " | default dict)"
		for _, key := range slices.Sorted(slices.Values(own)) {
			entries += " " + strconv.Quote(key)
		}
	}
	return addition{value, "    {{- range $key, $value := " + entries + " }}\n    {{ $key | quote }}: {{ $value | quote }}\n    {{- end }}\n"}
}

// withValues adds the keep policy, and the labels and annotations of the chart's values.
func (o *options) withValues(text string, crd *apiextensionsv1.CustomResourceDefinition, names names) string {
	var annotations, labels []addition
	own := slices.Collect(maps.Keys(crd.Annotations))
	if o.HelmKeep != "" && !slices.Contains(own, resourcePolicy) {
		keeps := isNotFalse(names.value(o.HelmKeep))
		annotations = append(annotations, addition{keeps, "    {{- if " + keeps + " }}\n    " + resourcePolicy + ": keep\n    {{- end }}\n"})
		own = append(own, resourcePolicy)
	}
	if o.HelmAnnotations != "" {
		annotations = append(annotations, fromValues(names.value(o.HelmAnnotations), own))
	}
	if o.HelmLabels != "" {
		labels = append(labels, fromValues(names.value(o.HelmLabels), slices.Collect(maps.Keys(crd.Labels))))
	}
	text = insert(text, "annotations", len(crd.Annotations) > 0, annotations)
	return insert(text, "labels", len(crd.Labels) > 0, labels)
}

// insert adds to a field of the metadata. A field that the CRD lacks is rendered only if it gets an entry.
func insert(text, field string, exists bool, additions []addition) string {
	if len(additions) == 0 {
		return text
	}
	heading := "\n  " + field + ":\n"
	var conditions []string
	var lines strings.Builder
	for _, a := range additions {
		conditions = append(conditions, a.condition)
		lines.WriteString(a.lines)
	}
	if exists {
		return strings.Replace(text, heading, heading+lines.String(), 1)
	}
	const next = "\n  name: "
	return strings.Replace(text, next, "\n  {{- if "+joined("or", conditions)+" }}"+heading+lines.String()+"  {{- end }}"+next, 1)
}

// escapedYAML is a template that renders to the CRD, with the value of each expression in place of its stand-in.
func escapedYAML(data []byte, expressions patch.Expressions, style kubeyaml.Style) (string, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var object map[string]any
	if err := decoder.Decode(&object); err != nil {
		return "", err
	}
	// A word holds the place of each action while the YAML is written. No text holds its own hash.
	hash, pairs := sha256.Sum256(data), []string{"{{", `{{ "{{" }}`}
	for key, value := range object {
		object[key] = mapStrings(value, func(text string) string {
			literals, used := expressions.Split(text)
			// The action after an annotation would trim its last line ends.
			if len(used) == 0 && (key != "metadata" || !strings.ContainsAny(text, "\n\u0085\u2028\u2029")) {
				return text
			}
			word := fmt.Sprintf("action%xn%dn", hash, len(pairs))
			pairs = append(pairs, word, action(literals, used))
			return word
		})
	}
	data, err := json.Marshal(object)
	if err == nil {
		data, err = kubeyaml.FromJSON(data, style)
	}
	text := strings.NewReplacer(pairs...).Replace(strings.TrimPrefix(string(data), "---\n"))
	// Helm deletes "<no value>" from what it has rendered, once.
	return strings.ReplaceAll(text, "<no value>", "<no <no value>value>"), err
}

func mapStrings(value any, change func(string) string) any {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			value[key] = mapStrings(item, change)
		}
	case []any:
		for i, item := range value {
			value[i] = mapStrings(item, change)
		}
	case string:
		return change(value)
	}
	return value
}

// action renders one quoted string, whatever its expressions give.
func action(literals, expressions []string) string {
	switch {
	case len(expressions) == 0:
		return "{{ " + strconv.Quote(literals[0]) + " | quote }}"
	case len(expressions) == 1 && literals[0]+literals[1] == "":
		return "{{ " + expressions[0] + " | quote }}"
	}
	for i, literal := range literals {
		literals[i] = strings.ReplaceAll(literal, "%", "%%")
	}
	return fmt.Sprintf("{{ printf %q (%s) | quote }}", strings.Join(literals, "%v"), strings.Join(expressions, ") ("))
}
