package validate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
)

const hidden = "(hidden)"

var secretFields = []string{"data", "stringData"}

// mayHoldSecret reports whether a manifest is or contains a Secret, or would be one but for a typo in its kind.
func (m manifest) mayHoldSecret() bool {
	return strings.EqualFold(m.kind, "Secret") || m.object["stringData"] != nil || m.object["data"] != nil && m.kind != "ConfigMap" || len(secretValues(m.object)) > 0
}

// eachSecret visits the Secrets in a value, since a custom resource can embed one.
func eachSecret(value any, visit func(secret apiserver.Object)) {
	switch value := value.(type) {
	case apiserver.Object:
		if value["kind"] == "Secret" {
			visit(value)
		}
		if items, _ := value["items"].([]any); value["kind"] == "SecretList" { // its items need no kind
			for _, item := range items {
				if secret, ok := item.(apiserver.Object); ok {
					visit(secret)
				}
			}
		}
		for _, inner := range value {
			eachSecret(inner, visit)
		}
	case []any:
		for _, inner := range value {
			eachSecret(inner, visit)
		}
	}
}

func annotationsOf(object apiserver.Object) apiserver.Object {
	metadata, _ := object["metadata"].(apiserver.Object)
	annotations, _ := metadata["annotations"].(apiserver.Object)
	return annotations
}

// secretValues lists the longest first, so that hiding one leaves no part of another.
func secretValues(object apiserver.Object) (values []string) {
	var applied apiserver.Object
	if text, ok := annotationsOf(object)[api.LastApplied].(string); ok && json.Unmarshal([]byte(text), &applied) == nil {
		values = secretValues(applied) // the object may have lost its Secret since
	}
	eachSecret(object, func(secret apiserver.Object) {
		if applied := annotationsOf(secret)[api.LastApplied]; applied != nil {
			values = append(values, fmt.Sprint(applied))
		}
		for _, name := range secretFields {
			entries, isMap := secret[name].(apiserver.Object)
			for _, value := range entries {
				values = append(values, fmt.Sprint(value))
			}
			if !isMap && secret[name] != nil {
				values = append(values, fmt.Sprint(secret[name]))
			}
		}
	})
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return values
}

func withoutSecrets(text string, secrets []string) string {
	const shortest = 4 // a shorter one is part of too many words
	for _, secret := range secrets {
		text = strings.ReplaceAll(text, strconv.Quote(secret), hidden)
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, hidden)
		}
	}
	return text
}

// hideSecrets changes an object in place. kubectl's annotation repeats the values, so it goes too.
func hideSecrets(object apiserver.Object) {
	if len(secretValues(object)) == 0 {
		return
	}
	hideCopy := func(holder apiserver.Object) {
		if annotations := annotationsOf(holder); annotations[api.LastApplied] != nil {
			annotations[api.LastApplied] = hidden
		}
	}
	hideCopy(object)
	eachSecret(object, func(secret apiserver.Object) {
		hideCopy(secret)
		for _, name := range secretFields {
			if secret[name] == nil {
				continue
			}
			entries, isMap := secret[name].(apiserver.Object)
			for key := range entries {
				entries[key] = hidden
			}
			if !isMap {
				secret[name] = hidden
			}
		}
	})
}
