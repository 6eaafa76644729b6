package scaffold

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/yamltext"
)

// settings are the options of an output. Each item is the YAML of one key with its value.
type settings []string

func (s *settings) index(key string) int {
	return slices.IndexFunc(*s, func(line string) bool { return strings.HasPrefix(line, key+":") })
}

// set gives a key a value that is YAML already. An empty one removes the key.
func (s *settings) set(key, value string) {
	line := strings.Replace(key+": "+value, ": \n", ":\n", 1)
	switch at := s.index(key); {
	case at >= 0 && value == "":
		*s = slices.Delete(*s, at, at+1)
	case at >= 0:
		(*s)[at] = line
	case value != "":
		*s = append(*s, line)
	}
}

// setText gives a key a string value, quoted as YAML needs. An empty one removes the key.
func (s *settings) setText(key, value string) {
	if value != "" {
		value = yamltext.Block(value)
	}
	s.set(key, value)
}

func (s *settings) setMap(key string, values map[string]string) {
	var lines []string
	for name, value := range values {
		lines = append(lines, "\n  "+yamltext.Block(name)+": "+yamltext.Block(value))
	}
	slices.Sort(lines)
	s.set(key, strings.Join(lines, ""))
}

func (s *settings) setList(key string, items []string) {
	var lines string
	for _, item := range items {
		lines += "\n  - " + yamltext.Block(item)
	}
	s.set(key, lines)
}
