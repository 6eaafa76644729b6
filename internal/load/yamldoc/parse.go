package yamldoc

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/crd2x/crd2x/internal/diag"
)

// Parse returns the root of each non-empty document in the chunk; JSON can hold several.
// The trees have no aliases, merge keys or duplicate keys left, and keep within the limits.
func (c Chunk) Parse() ([]Node, diag.List) {
	if len(c.Text) > MaxDocumentSize {
		return nil, diag.List{diag.Errorf(c.posAt(0), "the document is larger than the limit of %d MiB", MaxDocumentSize>>20).
			Fix("split it into several documents")}
	}
	roots, fault := c.parse()
	if fault != nil {
		return nil, diag.List{*fault}
	}
	var docs []Node
	var diags diag.List
	for _, root := range roots {
		source := &source{file: c.File, linesBefore: c.LinesBefore}
		faults := normalize(source, root)
		diags.Add(faults...)
		if doc := (Node{source, root}); !faults.HasErrors() && !doc.IsNull() {
			docs = append(docs, doc)
		}
	}
	return docs, diags
}

func (c Chunk) parse() ([]*yaml.Node, *diag.Diagnostic) {
	c.Text = withoutNoise(c.Text)
	var jsonFault *diag.Diagnostic
	if trimmed := bytes.TrimSpace(c.Text); len(trimmed) > 0 && (trimmed[0] == '{' || trimmed[0] == '[') {
		var roots []*yaml.Node
		if roots, jsonFault = c.parseJSON(); jsonFault == nil {
			return roots, nil
		}
	}
	var roots []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(c.Text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return roots, nil
		case err == nil:
			roots = append(roots, document.Content...)
		case jsonFault != nil && !bytes.HasPrefix(bytes.TrimSpace(c.Text), []byte("{{")):
			return nil, jsonFault
		default:
			return nil, new(c.syntaxFault(err))
		}
	}
}

var directives = regexp.MustCompile(`(?m)^%(YAML|TAG) .*$`)

// withoutNoise drops what splitting strands: a directive meant for the next document, and a later byte order mark.
func withoutNoise(text []byte) []byte {
	if bytes.HasPrefix(text, []byte("%")) || bytes.Contains(text, []byte("\n%")) {
		text = directives.ReplaceAll(text, nil)
	}
	if mark := []byte("\n" + byteOrderMark); bytes.Contains(text, mark) {
		text = bytes.ReplaceAll(text, mark, []byte("\n"))
	}
	return bytes.TrimPrefix(text, []byte(byteOrderMark))
}

var (
	parserMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
	// A template action starts a line or a value; "{{" inside a description is only text.
	templateAction = regexp.MustCompile(`(?m)^[ \t]*(?:- +)?(?:[\w./"-]+: +)?(\{\{)`)
)

func (c Chunk) syntaxFault(err error) diag.Diagnostic {
	if at := templateAction.FindSubmatchIndex(c.Text); at != nil && !c.parsesUpTo(at[1]) {
		return templateFault(c.posAt(at[2]))
	}
	pos, message := diag.Pos{File: c.File, Line: c.LinesBefore + 1}, err.Error()
	if parts := parserMessage.FindStringSubmatch(message); parts != nil {
		line, _ := strconv.Atoi(parts[1])
		pos.Line, message = c.LinesBefore+max(line, 1), parts[2]
	}
	remedy := "mend the YAML at or just below this line; look at indentation, quotes and brackets"
	switch anchor := unknownAnchor.FindStringSubmatch(message); {
	case anchor != nil:
		pos = c.posAt(bytes.Index(c.Text, []byte("*"+anchor[1])))
		remedy = "define the anchor earlier in the same document, or quote the value"
	case strings.Contains(message, "control characters"):
		pos = c.posAt(bytes.IndexFunc(c.Text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }))
		remedy = "remove the character, or escape it inside double quotes"
	case strings.Contains(message, "exceeded max depth"):
		return tooDeep(pos)
	case bytes.Contains(c.Text, []byte("\n\t")):
		remedy = "indent with spaces: YAML allows no tabs there"
	}
	return diag.Errorf(pos, "invalid YAML: %s", message).Fix("%s", remedy)
}

// parsesUpTo tells a "{{" that ends at offset inside a block of text, where it is harmless, from one in the structure.
func (c Chunk) parsesUpTo(offset int) bool {
	return yaml.Unmarshal(c.Text[:offset], new(yaml.Node)) == nil
}

func templateFault(pos diag.Pos) diag.Diagnostic {
	return diag.Errorf(pos, "this is a template, not plain YAML").
		Fix("render the chart first and pipe it in: helm template CHART --include-crds | crd2x TARGET - -o DIR")
}

func tooDeep(pos diag.Pos) diag.Diagnostic {
	return diag.Errorf(pos, "the document nests deeper than the limit of %d levels", MaxDepth).Fix("flatten the schema")
}
