package example

import (
	"encoding/base64"
	"encoding/json"
	"sync"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"github.com/crd2x/crd2x/internal/model"
)

// ruleEffort is what one evaluation costs, as against judging one plain value.
const ruleEffort = 10

// celEnvironment has the API server's own functions and cost limit.
var celEnvironment = sync.OnceValue(func() *cel.Env {
	return environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).StoredExpressionsEnv()
})

// program is a rule, parsed but not type-checked. One that does not parse holds for no value.
type program struct{ cel.Program }

func compile(rule string) *program {
	parsed, issues := celEnvironment().Parse(rule)
	if issues.Err() != nil {
		return nil
	}
	compiled, err := celEnvironment().Program(parsed)
	if err != nil {
		return nil
	}
	return &program{compiled}
}

func (p *program) holds(self any) bool {
	if p == nil {
		return false
	}
	result, _, err := p.Eval(map[string]any{"self": self, "oldSelf": types.OptionalNone})
	return err == nil && result == types.True
}

// celValue is a JSON value as rules see it: with escaped field names, and with formats as types of their own.
func (b *builder) celValue(at place, value any) any {
	b.effort--
	switch value := value.(type) {
	case json.Number:
		if n, err := value.Int64(); err == nil && at.shape.Kind != model.Number {
			return n
		}
		return number(model.Value(value))
	case string:
		return formatted(value, at.shape.format)
	case []any:
		items, inner := make([]any, len(value)), place{shape: b.shapeOf(anything)}
		if at.shape.Elem != nil {
			inner = b.elementPlace(at, 0)
		}
		for i, item := range value {
			items[i] = b.celValue(inner, item)
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(value))
		for key, member := range value {
			inner, _ := b.memberPlace(at, key)
			entries[key] = b.celValue(inner, member)
			if escaped, ok := apiservercel.Escape(key); ok && inner.field != nil {
				entries[escaped] = entries[key]
			}
		}
		return entries
	}
	return value
}

func formatted(text, format string) any {
	var value any
	var err error
	switch format {
	case "duration":
		value, err = strfmt.ParseDuration(text)
	case "date":
		value, err = time.Parse(time.DateOnly, text)
	case "date-time":
		value, err = time.Parse(time.RFC3339, text)
	case "byte":
		value, err = base64.StdEncoding.DecodeString(text)
	}
	if value == nil || err != nil {
		return text
	}
	return value
}
