package kubeyaml

import (
	"bytes"
	"regexp"
	"slices"

	"sigs.k8s.io/yaml"
)

var (
	separator = regexp.MustCompile(`(?m)^---\n`)
	licence   = regexp.MustCompile(`(?i)copyright|licen[cs]e`)
	identity  = regexp.MustCompile(`(?m)^kind: .*\nmetadata:\n(?:  .*\n)*?  name: .*$`)
)

// EarlierRunOf returns a test for what controller-gen, which leaves most manifests unmarked, once wrote in place of a
// file. That has a machine's layout to the byte, no comment but a licence, and an object of the same kind and name.
func EarlierRunOf(file []byte) func(old []byte) bool {
	return func(old []byte) bool {
		documents := separator.Split(string(old), -1)
		if head := bytes.TrimSpace([]byte(documents[0])); len(head) > 0 && (head[0] != '#' || !licence.Match(head)) {
			return false
		}
		wanted := identities(file)
		return !slices.ContainsFunc(documents[1:], isHandWritten) &&
			slices.ContainsFunc(identities(old), func(object string) bool { return slices.Contains(wanted, object) })
	}
}

func isHandWritten(document string) bool {
	data, err := yaml.YAMLToJSON([]byte(document))
	if err == nil {
		data, err = FromJSON(data, ControllerGen)
	}
	return err != nil || string(data) != "---\n"+document
}

// identities has the kind and name of each object in a file.
func identities(file []byte) []string {
	var all []string
	for _, lines := range identity.FindAll(file, -1) {
		all = append(all, string(lines[:bytes.IndexByte(lines, '\n')])+string(lines[bytes.LastIndexByte(lines, '\n'):]))
	}
	return all
}
