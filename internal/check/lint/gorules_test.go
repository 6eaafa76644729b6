package lint

import "testing"

func TestGoRules(t *testing.T) {
	const marker = "// +kubebuilder:validation:"
	with := func(e Example, declarations string) Example { return Example{Go: e.Go + "\n\n" + declarations} }
	ruled := func(rule string, lines ...string) Example {
		return Example{Go: marker + `XValidation:rule="` + rule + "\"\n" + goSpec(lines...).Go}
	}
	rbac := func(groups, resources string) Example {
		return with(goSpec(), "// +kubebuilder:rbac:groups="+groups+",resources="+resources+",verbs=get")
	}
	webhook := func(resources, versions string) Example {
		return with(goSpec(), "// +kubebuilder:webhook:path=/v,mutating=false,failurePolicy=fail,sideEffects=None,groups=example.com,verbs=create,"+
			"name=v.example.com,admissionReviewVersions=v1,resources="+resources+",versions="+versions)
	}
	kind := func(markers, status string) Example {
		return Example{Go: markers + "\ntype Widget struct {\nmetav1.TypeMeta `json:\",inline\"`\nmetav1.ObjectMeta `json:\"metadata\"`\n" +
			"Status WidgetStatus `json:\"status\"`\n}\n\ntype WidgetStatus struct {\n" + status + "\n}"}
	}
	runExamples(t, []exampleCase{
		{"client-status", "noStatus", kind("// +genclient\n// +genclient:noStatus", ""), 0},
		{"client-status", "skipped", kind("// +genclient\n// +genclient:skipVerbs=watch,updateStatus", ""), 0},
		{"client-status", "read only", kind("// +genclient\n// +genclient:readonly", ""), 0},
		{"client-status", "only that verb", kind("// +genclient\n// +genclient:onlyVerbs=get,updateStatus", ""), 1},

		{"resource-typo", "slips", rbac("example.com", "widget;widgts;widgetts;widgetes;widgets/stauts;widgets/finalizer;widget/status"), 7},
		{"resource-typo", "neighbours", rbac("example.com", "gadgets;xwidgets;midgets;widgetrs;widgetsets;widgets/status;widgets/logs;*"), 0},
		{"resource-typo", "another group too", rbac("example.com;apps", "widget"), 0},
		{"resource-typo", "webhook's singular", webhook("widget", "v1"), 1},
		{"resource-typo", "webhook's only version", webhook("widgets", "v1beta1"), 1},
		{"resource-typo", "malformed version", webhook("widgets", "v1;v1aplha1"), 1},
		{"resource-typo", "retired version", webhook("widgets", "v1;v1beta1"), 0},

		{"integer-range", "unsigned", goSpec(`Mask uint32 'json:"mask"'`, `Size uint64 'json:"size"'`, `Small int8 'json:"small"'`), 3},
		{"integer-range", "items and values", goSpec(`A []uint16 'json:"a"'`, `B map[string]byte 'json:"b"'`), 2},
		{"integer-range", "too wide", goSpec(marker+"Minimum=0", marker+"Maximum=65536", `A uint16 'json:"a"'`), 1},
		{"integer-range", "exclusive", goSpec(marker+"Minimum=0", marker+"Maximum=256", marker+"ExclusiveMaximum=true", `A uint8 'json:"a"'`), 0},
		{"integer-range", "bounded type", with(goSpec(`A Size 'json:"a"'`), marker+"Minimum=0\ntype Size uint32"), 0},
		{"integer-range", "enum", goSpec(marker+"Enum=1;2", `A uint8 'json:"a"'`), 0},
		{"integer-range", "rule", goSpec(marker+`XValidation:rule="self > 0"`, `A uint 'json:"a"'`), 0},
		{"integer-range", "a rule for one side", goSpec(marker+`XValidation:rule="self < 9"`, `A uint8 'json:"a"'`), 1},
		{"integer-range", "a list's rule", goSpec(marker+`XValidation:rule="self.all(n, n > 0)"`, `A []uint 'json:"a"'`), 0},
		{"integer-range", "a list's size", goSpec(marker+`XValidation:rule="size(self) > 0"`, `A []uint 'json:"a"'`), 1},
		{"integer-range", "siblings", ruled("self.a <= self.b", `A uint 'json:"a"'`, `B uint 'json:"b"'`), 2},
		{"integer-range", "a bounded sibling", ruled("self.a <= self.b", marker+"Minimum=0", `A uint 'json:"a"'`, `B uint 'json:"b"'`), 0},
		{"integer-range", "a longer name", ruled("self.ab > 0", `A uint 'json:"a"'`, `AB uint 'json:"ab"'`), 1},
		{"integer-range", "an enum beyond it", goSpec(marker+"Enum=1;300", `A uint8 'json:"a"'`), 1},
		{"integer-range", "immutable", goSpec(marker+`XValidation:rule="self == oldSelf"`, `A uint 'json:"a"'`), 1},
		{"integer-range", "no integers in JSON", goSpec(`A []byte 'json:"a"'`, `B uint8 'json:"b,string"'`, `C int32 'json:"c"'`), 0},
		{"integer-range", "own decoder", with(goSpec(`A Size 'json:"a"'`), "type Size uint8\n\nfunc (*Size) UnmarshalJSON([]byte) error { return nil }"), 0},
		{"integer-range", "status", kind("// +kubebuilder:subresource:status", "A uint8 `json:\"a\"`"), 0},
		{"int32-range", "a dependency's field", goSpec(`A metav1.Status 'json:"a"'`), 0},

		{"duration-pattern", "format", goSpec(marker+"Format=duration", `A *metav1.Duration 'json:"a"'`), 1},
		{"duration-pattern", "not empty", ruled("size(self.a) > 0", `A metav1.Duration 'json:"a"'`), 1},
		{"duration-pattern", "an enum of days", goSpec(marker+"Type=string", marker+`Enum="1h";"1d"`, `A metav1.Duration 'json:"a"'`), 1},
		{"duration-pattern", "days", goSpec(marker+`Pattern="^[0-9]+[smhd]$"`, `A metav1.Duration 'json:"a"'`), 1},
		{"duration-pattern", "embedded", with(goSpec(`A Period 'json:"a"'`), "type Period struct{ metav1.Duration }"), 1},
		{"duration-pattern", "parent's rule", Example{Go: marker + `XValidation:rule="duration(self.a) > duration('1s')"` + "\n" + goSpec(`A metav1.Duration 'json:"a"'`).Go}, 0},
		{"duration-pattern", "presence", Example{Go: marker + `XValidation:rule="has(self.a)"` + "\n" + goSpec(`A metav1.Duration 'json:"a"'`).Go}, 1},

		{"json-tag-typo", "kin", goSpec(`A string 'json:"a, omitempty"'`, `B string 'json:"b,omitEmpty"'`, `C string 'json:"omitempty"'`, `D string 'json:"d;omitempty"'`, `E string 'json:"-,omitempty"'`), 5},
		{"json-tag-typo", "fine", goSpec(`A string 'json:"a,omitempty,omitzero"'`, `Inline string 'json:"inline"'`, `C string 'json:"c,case:strict"'`), 0},
		{"json-tag-typo", "outside the API", with(goSpec(), "type other struct{ A string `json:\"a,omitempy\"` }"), 0},
		{"ineffective-tag", "kin", goSpec(`a string 'json:"a"'`, `B string 'josn:"b"'`, `C string 'yaml:"c",json:"c"'`, `D []int 'json:"d,string"'`), 4},
		{"ineffective-tag", "fine", goSpec(`a string 'json:"-"'`, `b string`, `C *int 'json:"c,string" jsonschema:"c"'`), 0},
		{"joined-enum", "media type", goSpec(marker+`Enum="text/plain;charset=utf-8"`, `A string 'json:"a"'`), 0},
		{"joined-enum", "in a CRD", Example{Schema: "type: object\nproperties:\n  a: {type: string, enum: ['x, y']}"}, 1},
		{"optional-and-required", "two dialects", goSpec("// +optional", marker+"Required", `A string 'json:"a"'`), 1},
		{"optional-and-required", "said twice", goSpec("// +optional", marker+"Optional", `A string 'json:"a"'`), 0},
		{"marker-in-block-comment", "several lines", goSpec("/*", " * A is text.", " * +optional", " */", `A string 'json:"a"'`), 1},
		{"marker-in-block-comment", "code that is left out", goSpec("/*", "// +optional", "B string", "*/", `A string 'json:"a"'`), 0},
		{"unknown-generator-tag", "in the suffix", Example{Go: "// +k8s:openapi-gem=true\ntype WidgetSpec struct{}"}, 1},
		{"unknown-generator-tag", "other tags", Example{Go: "// +k8s:conversion-gen:explicit-from=net/url.Values\n// +k8s:supportsSubresource=/status\ntype WidgetSpec struct{}"}, 0},
		{"ineffective-marker", "beside its twin", goSpec("// +k8s:maxLength=5", marker+"MaxLength=5", `A string 'json:"a"'`), 0},
	})
}
