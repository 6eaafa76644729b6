// Package precise compiles what --precise generates, and lints all generated TypeScript.
package precise

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

type object = map[string]any

// exactRules can be said in types. $1, $2 and $3 stand for fields.
var exactRules = []string{
	"!has($1) || !has($2)", "!(has($1) && has($2))", "has($1) || has($2)", "has($1) == has($2)", "!has($1) || has($2)",
	"[has($1), has($2), has($3)].filter(x, x).size() <= 1", "[has($1), has($2), has($3)].exists_one(x, x)",
	"(has($1) ? 1 : 0) + (has($2) ? 1 : 0) == 1", "!(has($1) && self.type != 'A')", "!(!has($1) && self.type == 'B')",
	"self.type in ['A', 'C'] ? has($1) : !has($2)", "has(self.on) && self.on ? has($1) : true",
}

// looseRules must refuse nothing that is valid, but a type cannot say all that they do.
var looseRules = []string{"self.text == 'x' || has($1)", "self.text != 'x' || has($1)", "!has($1) || size(self.text) > 0", "has($1) || has(oldSelf.text)"}

var fieldValues = map[string][]any{
	"type": {"A", "B", "C"}, "on": {true, false}, "text": {"", "x", "y"}, "list": {[]any{"a"}}, "nested": {object{"n": int64(1)}}, "x-y": {object{"k": "v"}},
}

var fieldNames = []string{"type", "on", "text", "list", "nested", "x-y"}

func randomSchema(random *rand.Rand, rules []string) object {
	text := object{"type": "string"}
	properties := object{
		"type": object{"type": "string", "enum": fieldValues["type"]}, "on": object{"type": "boolean"}, "text": object{"type": "string"},
		"list": object{"type": "array", "items": text}, "x-y": object{"type": "object", "additionalProperties": text},
		"nested": object{"type": "object", "properties": object{"n": object{"type": "integer"}}},
	}
	for _, name := range fieldNames {
		property := properties[name].(object)
		property["nullable"] = name != "type" && random.IntN(6) == 0
		if random.IntN(6) == 0 {
			property["default"] = fieldValues[name][0]
		}
	}
	var validations []object
	for range 1 + random.IntN(3) {
		names := []string{"self.text", "self.list", "self.nested", "self.x__dash__y"}
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		rule := strings.NewReplacer("$1", names[0], "$2", names[1], "$3", names[2]).Replace(rules[random.IntN(len(rules))])
		validations = append(validations, object{"rule": rule})
	}
	return object{"type": "object", "properties": properties, "x-kubernetes-validations": validations}
}

func randomValue(random *rand.Rand, schema object) object {
	value := object{}
	for _, name := range fieldNames {
		if schema["properties"].(object)[name].(object)["nullable"] == true && random.IntN(3) == 0 {
			value[name] = nil
		} else if random.IntN(2) == 0 {
			value[name] = fieldValues[name][random.IntN(len(fieldValues[name]))]
		}
	}
	return value
}

// judge returns the API server's own defaulting and evaluation of a schema's rules.
func judge(t *testing.T, schema object) func(object) bool {
	var external apiextensionsv1.JSONSchemaProps
	var internal apiextensions.JSONSchemaProps
	harness.Must(t, json.Unmarshal([]byte(harness.JSON(t, schema)), &external))
	harness.Must(t, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&external, &internal, nil))
	s, err := structural.NewStructural(&internal)
	harness.Must(t, err)
	const budget = 1_000_000
	validator := cel.NewValidator(s, false, budget)
	return func(value object) bool {
		value = runtime.DeepCopyJSON(value)
		defaulting.Default(value, s)
		faults, _ := validator.Validate(t.Context(), nil, s, value, nil, budget)
		return len(faults) == 0
	}
}

func TestUnionsAgreeWithTheServer(t *testing.T) {
	t.Parallel()
	random, properties := rand.New(rand.NewPCG(1, 0)), object{}
	use := []string{`import type { Thing } from "./gen/example.com/v1.js";`}
	accepted, refused := 0, 0
	for i := range 80 {
		isExact, rules := i%4 > 0, exactRules
		if !isExact {
			rules = slices.Concat(exactRules, looseRules, looseRules)
		}
		name, schema := fmt.Sprint("case", i), randomSchema(random, rules)
		properties[name] = schema
		isValid := judge(t, schema)
		values, valid := make([]object, 25), make([]bool, 25)
		for j := range values {
			values[j] = randomValue(random, schema)
			valid[j] = isValid(values[j])
		}
		for j, value := range values {
			line := fmt.Sprintf("export const %s_%d: Thing[%q] = %s;", name, j, name, harness.JSON(t, value))
			if valid[j] {
				use, accepted = append(use, line), accepted+1
			} else if isExact && slices.Contains(valid, true) { // rules that nothing passes leave the type as it is
				use, refused = append(use, "// @ts-expect-error", line), refused+1
			}
		}
	}
	if min(accepted, refused) < 400 {
		t.Errorf("only %d values are valid, and %d invalid", accepted, refused)
	}
	version := object{"name": "v1", "served": true, "storage": true, "schema": object{"openAPIV3Schema": object{"type": "object", "properties": properties}}}
	dir := harness.NodeProject(t)
	harness.Write(t, dir, "crd.json", harness.JSON(t, object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": "things.example.com"},
		"spec": object{"group": "example.com", "scope": "Cluster", "names": object{"kind": "Thing", "plural": "things"}, "versions": []object{version}},
	}))
	harness.Write(t, dir, "use.ts", strings.Join(use, "\n"))
	harness.CRD2X(t, dir, "ts", "crd.json", "--precise", "--client", "-o", "gen")
	compile(t, dir, "typescript7", `"strict": true, "noEmit": true`)
}

func compile(t *testing.T, dir, compiler, options string) {
	t.Helper()
	harness.Write(t, dir, "tsconfig.json", `{"compilerOptions": {"target": "es2022", "module": "nodenext", "types": [], "skipLibCheck": true, `+options+`}}`)
	harness.TSC(t, dir, compiler)
}
