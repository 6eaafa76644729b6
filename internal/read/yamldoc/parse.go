package yamldoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/crd2x/crd2x/internal/diag"
)

// Parse returns the root of each non-empty document in the chunk; JSON can hold several.
// The trees have no aliases, merge keys or duplicate keys left, and keep within the limits.
func (c Chunk) Parse() ([]Node, diag.List) {
	if len(c.Text) > MaxValues/2 && mostValues(c.Text) > MaxValues {
		return nil, diag.List{diag.Errorf(c.posAt(0), "the document holds more than the limit of about %d keys and values", MaxValues).As("input-limit").
			Fix("split it into several documents")}
	}
	roots, fault := c.parse()
	if fault != nil {
		fault.Pos = traced(c.Origin, fault.Pos)
		return nil, c.hideSecrets(diag.List{*fault})
	}
	var docs []Node
	var diags diag.List
	for _, root := range roots {
		source := &source{file: c.File, linesBefore: c.LinesBefore, origin: c.Origin}
		faults := normalize(source, root)
		diags.Add(faults...)
		if doc := (Node{source, root}); !faults.HasErrors() && !doc.IsNull() {
			docs = append(docs, doc)
		}
	}
	return docs, c.hideSecrets(diags)
}

// mostValues counts, without parsing, the punctuation that can start a key or a value.
func mostValues(text []byte) int {
	count := 0
	for _, start := range []string{",", "[", "{", "- ", "-\n", "? ", "?\n", ":", ":"} { // a colon has a key and a value
		count += bytes.Count(text, []byte(start))
	}
	return count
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
	if bytes.Contains(text, []byte("%YAML ")) || bytes.Contains(text, []byte("%TAG ")) {
		text = directives.ReplaceAll(text, nil)
	}
	if bytes.Contains(text, []byte(byteOrderMark)) {
		text = bytes.ReplaceAll(text, []byte("\n"+byteOrderMark), []byte("\n"))
	}
	return bytes.TrimPrefix(text, []byte(byteOrderMark))
}

// templateAction finds a "{{" that starts a line or a value.
var templateAction = regexp.MustCompile(`^[ \t]*(?:- +)?(?:[\w./"-]+: +)?(\{\{)`)

func (c Chunk) syntaxFault(err error) diag.Diagnostic {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		fault = &yaml.LoadError{Message: err.Error()}
	}
	pos := diag.Pos{File: c.File, Line: c.LinesBefore + fault.Mark.Line, Col: fault.Mark.Column}
	if fault.Mark.Line == 0 {
		pos = c.posAt(fault.Mark.Index)
	}
	// Further up, a "{{" may be part of a description; at the fault or on the line before, it is the cause.
	lines := bytes.SplitN(c.Text, []byte("\n"), pos.Line-c.LinesBefore+1)
	for number := max(pos.Line-c.LinesBefore-1, 1); number <= min(pos.Line-c.LinesBefore, len(lines)); number++ {
		if at := templateAction.FindSubmatchIndex(lines[number-1]); at != nil {
			return templateFault(diag.Pos{File: c.File, Line: c.LinesBefore + number, Col: at[2] + 1})
		}
	}
	message, remedy := fault.Message, "correct the YAML here or just above; look at indentation, quotes and brackets"
	if context := fault.ContextMark.Line; context > 0 && context != fault.Mark.Line {
		message += fmt.Sprintf(", %s that starts on line %d", fault.ContextMsg, c.LinesBefore+context)
	}
	switch {
	case strings.Contains(message, "unknown anchor"):
		remedy = "define the anchor earlier in the same document, or quote the value"
	case strings.Contains(message, "control characters"):
		remedy = "remove the character, or escape it inside double quotes"
	case strings.Contains(message, "max depth"):
		return tooDeep(pos)
	case bytes.Contains(c.Text, []byte(":\u00a0")):
		remedy = "a colon is followed by a no-break space, as in text copied from a page: replace it with a plain one"
	case bytes.Contains(c.Text, []byte("\n\t")):
		remedy = "indent with spaces: YAML allows no tabs there"
	}
	return diag.Errorf(pos, "invalid YAML: %s", message).As("invalid-yaml").Fix("%s", remedy)
}

func templateFault(pos diag.Pos) diag.Diagnostic {
	return diag.Errorf(pos, "this is a template, not plain YAML").As("unrendered-template").
		Fix(diag.RenderChart)
}

func tooDeep(pos diag.Pos) diag.Diagnostic {
	return diag.Errorf(pos, "the document nests deeper than the limit of %d levels", MaxDepth).As("input-limit").Fix("flatten the schema")
}
