package kubeyaml

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func fromJSON(t *testing.T, data string, style Style) string {
	t.Helper()
	text, err := FromJSON([]byte(data), style)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAgreesWithControllerGensEncoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(pieces ...string) string {
		var text strings.Builder
		for range random.IntN(5) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	for range 20000 {
		key := func() string { return word("a", "B", "0", "0", "1", "9", "-", "_", "é") }
		data, _ := json.Marshal(map[string]any{
			key(): word("=", "on", " ", "\n", "\t", "<", "1", ".0", ": ", "#", strings.Repeat("long words ", 9)),
			key(): json.RawMessage(`[1.0, 1e21, -3, 0.5, 18446744073709551615, null, true, {}, []]`),
		})
		want, err := yaml.JSONToYAML(data)
		if got := fromJSON(t, string(data), ControllerGen); err != nil || got != "---\n"+string(want) {
			t.Fatalf("%s: got\n%swant\n%s%v", data, got, want, err)
		}
	}
}

func TestPortableQuotesOnlyTheEqualsSign(t *testing.T) {
	got := fromJSON(t, `{"a":"=","b":["=","=="],"c":"x\n- =\n"}`, Portable)
	if want := "---\na: \"=\"\nb:\n- \"=\"\n- ==\nc: |\n  x\n  - =\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestKeysInACircleHaveOneOrder(t *testing.T) {
	const data = `{"a2":0,"a10":0,"a1b":0}`
	first := fromJSON(t, data, Portable)
	for range 50 {
		if got := fromJSON(t, data, Portable); got != first {
			t.Fatalf("got\n%sand\n%s", first, got)
		}
	}
}

func TestEarlierRunOf(t *testing.T) {
	const role = "---\napiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: boss\nrules:\n- verbs:\n  - get\n"
	for old, want := range map[string]bool{
		strings.Replace(role, "get", "list", 1):                                          true,
		"\n" + strings.Replace(role, "  name:", "  creationTimestamp: null\n  name:", 1): true,
		"# Copyright The Authors.\n" + role:                                              true,
		role + strings.Replace(role, "ClusterRole", "Role", 1):                           true,
		"# Ask before changing this.\n" + role:                                           false,
		role + "  # for the dashboard\n":                                                 false,
		strings.Replace(role, "\n  - get", " [get]", 1):                                  false,
		strings.Replace(role, "boss", "viewer", 1):                                       false,
		strings.TrimPrefix(role, "---\n"):                                                false,
		"":                                                                               false,
	} {
		if got := EarlierRunOf([]byte(role))([]byte(old)); got != want {
			t.Errorf("got %v for\n%s", got, old)
		}
	}
}
