package yamldoc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/crd2x/crd2x/internal/diag"
)

// parseJSON reads a stream of JSON values. The YAML parser cannot: it refuses surrogate pairs and long keys.
func (c Chunk) parseJSON() ([]*yaml.Node, *diag.Diagnostic) {
	var roots []*yaml.Node
	scanner := jsonScanner{line: 1, col: 1}
	for decoder := json.NewDecoder(bytes.NewReader(c.Text)); ; {
		err := decoder.Decode(new(json.RawMessage))
		if errors.Is(err, io.EOF) {
			return roots, nil
		}
		if err != nil {
			offset := len(bytes.TrimRight(c.Text, " \t\n"))
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				offset = int(syntax.Offset) - 1
			}
			if strings.Contains(err.Error(), "exceeded max depth") {
				return nil, new(tooDeep(c.posAt(offset)))
			}
			return nil, new(diag.Errorf(c.posAt(offset), "invalid JSON: %v", err).As("invalid-json").Fix("correct the JSON here; look at commas, quotes and brackets"))
		}
		scanner.text = c.Text[:decoder.InputOffset()] // nothing need separate two values, as in 00
		roots = append(roots, scanner.value())
	}
}

var jsonWords = map[string]string{"true": "!!bool", "false": "!!bool", "null": "!!null"}

// jsonScanner builds positioned nodes from text that encoding/json has found valid.
type jsonScanner struct {
	text              []byte
	offset, line, col int
}

// next skips space and separators, and returns the byte that follows them.
func (s *jsonScanner) next() byte {
	for {
		switch b := s.text[s.offset]; b {
		case '\n':
			s.offset, s.line, s.col = s.offset+1, s.line+1, 1
		case ' ', '\t', ',', ':':
			s.take(1)
		default:
			return b
		}
	}
}

func (s *jsonScanner) take(n int) []byte {
	token := s.text[s.offset : s.offset+n]
	s.offset, s.col = s.offset+n, s.col+utf8.RuneCount(token)
	return token
}

func (s *jsonScanner) value() *yaml.Node {
	first := s.next()
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: s.line, Column: s.col}
	switch rest := s.text[s.offset:]; first {
	case '{', '[':
		node.Kind = yaml.SequenceNode
		if first == '{' {
			node.Kind = yaml.MappingNode
		}
		for s.take(1); s.next() != '}' && s.next() != ']'; {
			node.Content = append(node.Content, s.value())
		}
		s.take(1)
	case '"':
		node.Tag, node.Style, node.Value = "!!str", yaml.DoubleQuotedStyle, s.string(rest)
	default:
		end := bytes.IndexAny(rest, ",]}[{\" \t\n")
		if end < 0 {
			end = len(rest)
		}
		node.Value = string(s.take(end))
		node.Tag = cmp.Or(jsonWords[node.Value], "!!float")
	}
	return node
}

func (s *jsonScanner) string(rest []byte) string {
	end, escaped := 1, false
	for ; rest[end] != '"'; end++ {
		if rest[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	token := s.take(end + 1)
	if !escaped {
		return string(token[1:end])
	}
	var text string
	_ = json.Unmarshal(token, &text) // known to be valid
	return text
}
