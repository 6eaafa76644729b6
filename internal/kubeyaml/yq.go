package kubeyaml

import (
	"bytes"
	"errors"

	"go.yaml.in/yaml/v3"
)

// asYQ lays a document out again as yq does, with the library that yq is built on.
func asYQ(document []byte) ([]byte, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(document, &root); err != nil {
		return nil, err
	}
	text := bytes.NewBufferString("---\n")
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&root), encoder.Close())
	return text.Bytes(), err
}
