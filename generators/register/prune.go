package register

import (
	"path"
	"strings"
)

// CouldWrite accepts the target's file, which may have kept the name that another generator gave it.
func (*options) CouldWrite(file string, _ []byte) bool {
	name := path.Base(file)
	return strings.Contains(name, "generated") && strings.Contains(name, "register") && path.Ext(name) == ".go"
}
