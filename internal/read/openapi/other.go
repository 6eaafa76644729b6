package openapi

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

var unreadKeywords = []string{
	"additionalItems", "contains", "dependencies", "dependentRequired", "dependentSchemas", "discriminator", "else", "if", "maxContains", "minContains",
	"patternProperties", "prefixItems", "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties",
}

// otherKeywords writes out the keywords that limit a value and that a Schema has no field for.
// A digest stands for the schemas that they refer to.
func (r *reader) otherKeywords(node yamldoc.Node) string {
	var found []string
	for entry := range node.Entries() {
		isTuple := entry.Name == "items" && (entry.Value.Kind() == yamldoc.List || has(node, "prefixItems"))
		isClosed := entry.Name == "additionalProperties" && entry.Value.Kind() == yamldoc.Bool && !entry.Value.IsTrue()
		if isTuple || isClosed || slices.Contains(unreadKeywords, entry.Name) {
			found = append(found, strconv.Quote(entry.Name)+":"+withoutProse(entry.Value))
		}
	}
	slices.Sort(found)
	text := strings.Join(found, ",")
	return text + r.digestOfReached(referencesIn(text))
}

// referred is what a reference leads to.
type referred struct {
	digest     [sha256.Size]byte
	references []string
}

// digestOfReached hashes every schema that the references lead to, directly or not.
func (r *reader) digestOfReached(references []string) string {
	// Past this many, the digest is of the whole document, so that the work for each use is bounded.
	const maxFollowed = 200
	if len(references) == 0 {
		return ""
	}
	sum := sha256.New()
	for i := 0; i < len(references); i++ {
		target := r.targetOf(references[i])
		sum.Write(target.digest[:])
		for _, next := range target.references {
			if len(references) > maxFollowed {
				return fmt.Sprintf("%x", r.targetOf("#").digest)
			}
			if !slices.Contains(references, next) {
				references = append(references, next)
			}
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// targetOf describes the schema that a reference leads to. A reference that is not a JSON pointer into the document is
// taken to mean the whole document.
func (r *reader) targetOf(reference string) referred {
	path, isPointer := pointer(reference)
	if !isPointer {
		reference, path = "#", nil
	}
	target, ok := r.referred[reference]
	if !ok {
		start, below, _ := r.lookUp(path)
		text := withoutProse(start.Value.Get(below...))
		target = referred{sha256.Sum256([]byte(text)), referencesIn(text)}
		r.referred[reference] = target
	}
	return target
}

// These match in compact JSON. A property of such a name has an object for its value, so it does not match.
var (
	prose        = regexp.MustCompile(`"(?:description|title|example|\$comment)":"(?:[^"\\]|\\.)*",?`)
	refAndTarget = regexp.MustCompile(`"\$ref":("(?:[^"\\]|\\.)*")`)
)

func withoutProse(node yamldoc.Node) string {
	value, _ := node.JSON() // it is only compared, so its faults stop nothing
	return strings.ReplaceAll(prose.ReplaceAllString(string(value), ""), ",}", "}")
}

// referencesIn lists each reference in a JSON text once.
func referencesIn(text string) []string {
	var references []string
	for _, match := range refAndTarget.FindAllStringSubmatch(text, -1) {
		references = append(references, schema.Value(match[1]).Text())
	}
	return lists.Distinct(references)
}
