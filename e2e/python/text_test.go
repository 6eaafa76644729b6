package python

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

// hostileTexts would end a string, run, or speak to a tool if they were taken for code.
var hostileTexts = []string{
	`"""` + "\nraise SystemExit('escaped')\n" + `"""`, `'''; raise SystemExit('escaped') #`, `"); raise SystemExit("escaped`,
	`ends in a quote"`, `"starts with one`, `""""""`, `ends in a backslash \`, `\"""`, `\N{BAD} \x \u12 \d C:\new\table`,
	"a\rraise SystemExit('escaped')", "nul \x00 feed \f escape \x1b", "separators \u2028 \u0085 and bidi \u202e", "é 漢 😀",
	"{1/0} {{ .Name }} %s", "# type: ignore", "type: int", "# pyright: strict", "noqa: nonsense", "-*- coding: rot13 -*-", "\ttab\n  indent\n\n\nend ",
}

// awkwardKeys mean something to Python, to pydantic or to the package, or become the same name as another.
var awkwardKeys = []string{
	"class", "from", "import", "async", "None", "True", "match", "type", "self", "cls", "int", "str", "bool", "float", "list", "dict", "object", "super",
	"model_config", "modelConfig", "modelFields", "modelDump", "modelName", "copy", "json", "schema", "construct", "validate", "Config", "fields",
	"toManifest", "from_manifest", "lenient", "Field", "Model", "Literal", "Annotated", "Any", "typing", "pydantic", "annotations", "classmethod", "property",
	"x-y", "x_y", "xY", "x.y", "x y", "url", "URL", "Url", "mirrorPercent", "mirror_percent", "class_", "_private", "__class__", "__init__", "_", "-",
	"1st", "$ref", "@type", "l", "é", "漢", "ﬁ", "fi", "²", "KeysSpec", "KeysSpecInner",
}

// awkwardKinds have the names of what a generated module is likely to import.
var awkwardKinds = []string{"Model", "Resource", "Field", "Literal", "Annotated", "Any", "Check", "Kind", "List", "Exception", "Warning", "Self", "ObjectMeta", "None"}

func crd(kind string, spec object) object {
	plural := strings.ToLower(kind) + "s"
	return object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": plural + ".text.example.com"},
		"spec": object{"group": "text.example.com", "scope": "Cluster", "names": object{"kind": kind, "plural": plural}, "versions": []object{{
			"name": "v1", "served": true, "storage": true, "schema": object{"openAPIV3Schema": object{"type": "object", "properties": object{"spec": spec}}},
		}}},
	}
}

// textCRDs writes a Trap, which has each hostile text wherever a CRD can hold text, Keys, which has the awkward keys,
// and the awkward kinds.
func textCRDs(t *testing.T) string {
	traps := object{}
	for i, text := range hostileTexts {
		traps[fmt.Sprint("p", i)] = object{"type": "object", "description": text, "properties": object{
			"k" + text: object{"type": "integer"},
			"choice":   object{"type": "string", "enum": []string{text, "other"}, "default": text, "description": "Field " + text},
			"matched":  object{"type": "string", "pattern": "^" + regexp.QuoteMeta(text) + "$"},
		}}
	}
	// These sort last, so that their annotations come after every field that could hide a name in them.
	keys := object{
		"zzList":  object{"type": "array", "items": object{"type": "integer", "minimum": 1}},
		"zzMap":   object{"type": "object", "additionalProperties": object{"type": "boolean"}},
		"zzInner": object{"type": "object", "properties": object{"ratio": object{"type": "number"}}},
	}
	for _, key := range awkwardKeys {
		keys[key] = object{"type": "string"}
	}
	dir := t.TempDir()
	harness.Write(t, dir, "traps.json", harness.JSON(t, crd("Trap", object{"type": "object", "properties": traps})))
	harness.Write(t, dir, "keys.json", harness.JSON(t, crd("Keys", object{"type": "object", "properties": keys})))
	for _, kind := range awkwardKinds {
		harness.Write(t, dir, kind+".json", harness.JSON(t, crd(kind, object{"type": "object", "minProperties": 1, "properties": object{
			"a-b": object{"type": "string", "enum": []string{"a"}}, "count": object{"type": "integer", "minimum": 1}, "any": object{"x-kubernetes-preserve-unknown-fields": true},
		}})))
	}
	return filepath.Join(dir, "*.json")
}

func TestTextAndKeys(t *testing.T) {
	t.Parallel()
	dir := generate(t, textCRDs(t))
	harness.Write(t, dir, "texts.json", harness.JSON(t, hostileTexts))
	harness.Write(t, dir, "keys.json", harness.JSON(t, awkwardKeys))
	run(t, dir, "test_text.py")
	var all []samples.Sample
	for _, kind := range awkwardKinds {
		all = append(all, manifest(true, "text.example.com/v1", kind, `"spec":{"a-b":"a","count":1,"any":[]}`), manifest(false, "text.example.com/v1", kind, `"spec":{"count":0}`))
	}
	judge(t, dir, all)
}
