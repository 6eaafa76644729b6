package jsonschema

import (
	"encoding/json"
	"path"
)

// CouldWrite accepts the index and the schemas in the folders below it, if each is one JSON value.
func (*options) CouldWrite(file string, data []byte) bool {
	isSchema := path.Ext(file) == ".json" && path.Dir(file) != "."
	return (isSchema || file == indexFile) && json.Valid(data)
}
