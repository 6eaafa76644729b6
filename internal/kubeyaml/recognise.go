package kubeyaml

import (
	"bytes"
	"regexp"
	"slices"

	"sigs.k8s.io/yaml"
)

var (
	separator   = regexp.MustCompile(`(?m)^---\n`)
	licence     = regexp.MustCompile(`(?i)copyright|licen[cs]e`)
	kindAndName = regexp.MustCompile(`(?m)^kind: (.*)\nmetadata:\n(?:  .*\n)*?  name: (.*)$`)
)

// EarlierRunOf returns a test for what controller-gen, which leaves most manifests unmarked, once wrote in place of a
// file. That has controller-gen's layout, and an object of the same kind and name.
func EarlierRunOf(file []byte) func(old []byte) bool {
	return func(old []byte) bool {
		wanted := identities(file)
		return HasControllerGenLayout(old) &&
			slices.ContainsFunc(identities(old), func(object identity) bool { return slices.Contains(wanted, object) })
	}
}

// HasControllerGenLayout reports whether a file has that layout to the byte, and no comment but a licence.
func HasControllerGenLayout(file []byte) bool {
	documents := separator.Split(string(file), -1)
	if head := bytes.TrimSpace([]byte(documents[0])); len(head) > 0 && (head[0] != '#' || !licence.Match(head)) {
		return false
	}
	return len(documents) > 1 && !slices.ContainsFunc(documents[1:], isHandWritten)
}

func isHandWritten(document string) bool {
	data, err := yaml.YAMLToJSON([]byte(document))
	if err == nil {
		data, err = FromJSON(data, ControllerGen)
	}
	return err != nil || string(data) != "---\n"+document
}

// Names lists the names of the objects in a file that has controller-gen's layout.
func Names(file []byte) []string {
	var names []string
	for _, object := range identities(file) {
		names = append(names, object.name)
	}
	return names
}

type identity struct{ kind, name string }

func identities(file []byte) []identity {
	var all []identity
	for _, found := range kindAndName.FindAllSubmatch(file, -1) {
		all = append(all, identity{kind: string(found[1]), name: string(found[2])})
	}
	return all
}
