package pipeline

import (
	"io"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read"
)

// LoadAPI reads the API that a check judges by. The session has the text of the inputs that are no files.
func LoadAPI(request read.Request, stdin io.Reader) (*api.Snapshot, *read.Session, diag.List) {
	session := &read.Session{Stdin: stdin, KeepManifests: true}
	request.Wants = api.Wants{Manifests: true}
	snapshot, diags := session.Load(request)
	session.Release()
	return snapshot, session, diags
}
