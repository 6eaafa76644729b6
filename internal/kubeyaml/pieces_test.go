package kubeyaml

import (
	"math/rand/v2"
	"strings"
	"testing"

	"go.yaml.in/yaml/v2"
)

func randomText(random *rand.Rand) string {
	parts := []string{"word ", "a", "\n", "\n\n", " ", ": ", "- ", "#", "'", "\"", "\t", "é", "\u2028", "\u0085", "1", strings.Repeat("long ", 30)}
	var text strings.Builder
	for range random.IntN(6) {
		text.WriteString(parts[random.IntN(len(parts))])
	}
	return text.String()
}

func randomMapping(random *rand.Rand, depth int) yaml.MapSlice {
	mapping := yaml.MapSlice{}
	for range random.IntN(5) {
		mapping = append(mapping, yaml.MapItem{Key: randomText(random), Value: randomValue(random, depth-1)})
	}
	return mapping
}

func randomValue(random *rand.Rand, depth int) any {
	switch kind := random.IntN(4); {
	case depth <= 0 || kind == 0:
		return randomText(random)
	case kind == 1:
		return []any{randomValue(random, depth-1), randomValue(random, depth-1)}[:random.IntN(3)]
	}
	return randomMapping(random, depth)
}

func TestPiecesGiveTheTextOfTheWhole(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		object := randomMapping(random, 5)
		want, err := yaml.Marshal(object)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := appendInPieces(nil, object, "piece", 1+random.IntN(8)); err != nil || string(got) != string(want) {
			t.Fatalf("seed %d: %v\n got %q\nwant %q", seed, err, got, want)
		}
	}
}
