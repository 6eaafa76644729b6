package openapi

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

var unreadKeywords = []string{
	"additionalItems", "contains", "dependencies", "dependentRequired", "dependentSchemas", "discriminator", "else", "if", "maxContains", "minContains",
	"patternProperties", "prefixItems", "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties",
}

// otherKeywords writes out the keywords that limit a value and that a Schema has no field for.
func otherKeywords(node yamldoc.Node) string {
	var found []string
	for entry := range node.Entries() {
		isTuple := entry.Name == "items" && (entry.Value.Kind() == yamldoc.List || has(node, "prefixItems"))
		isClosed := entry.Name == "additionalProperties" && entry.Value.Kind() == yamldoc.Bool && !entry.Value.IsTrue()
		if isTuple || isClosed || slices.Contains(unreadKeywords, entry.Name) {
			value, _ := entry.Value.JSON() // nothing else reads it, so its faults stop nothing
			found = append(found, strconv.Quote(entry.Name)+":"+strings.ReplaceAll(prose.ReplaceAllString(string(value), ""), ",}", "}"))
		}
	}
	slices.Sort(found)
	return strings.Join(found, ",")
}

// prose matches in compact JSON. A property of such a name has an object for its value, so it stays.
var prose = regexp.MustCompile(`"(?:description|title|example|\$comment)":"(?:[^"\\]|\\.)*",?`)
