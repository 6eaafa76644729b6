package pipeline

import (
	"io"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read"
)

// LoadAPI reads the API that a check judges by. The session has the text of the inputs that are not files.
func LoadAPI(request read.Request, stdin io.Reader) (*api.Snapshot, *read.Session, diag.List) {
	session := &read.Session{Stdin: stdin, KeepManifests: true}
	snapshot, diags := loadAPI(session, request)
	session.Release()
	return snapshot, session, diags
}

func loadAPI(session *read.Session, request read.Request) (*api.Snapshot, diag.List) {
	request.Wants.Manifests = true
	return session.Load(request)
}
