// Package against finds and loads the old API that diff and lint compare with: a git ref, an input or the cluster.
package against

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/internal/source/git"
	"github.com/crd2x/crd2x/internal/source/remote"
)

// clusterPrefix has a colon, which no ref can have.
const clusterPrefix = "cluster:"

// Old says where the old API is.
type Old struct {
	// Name is as the user wrote it.
	Name string
	// IsCluster is set for cluster: and cluster:CONTEXT.
	IsCluster bool
	// Commit is set if Name is a ref of Repository.
	Commit     string
	Repository git.Repository
	// dir is the OS path of the folder that an input is relative to.
	dir string
}

// Find decides what a name stands for. A name that is both a ref and a path is the ref; ./NAME is always the path.
// dir is the folder that a path is relative to, and apiDir that of the new API.
func Find(name, dir, apiDir string) (Old, diag.List) {
	old := Old{Name: name, IsCluster: isCluster(name), dir: dir}
	if old.IsCluster || cannotBeRef(name) {
		return old, nil
	}
	repository, faults := git.Open(apiDir)
	if faults == nil {
		old.Repository, old.Commit = repository, repository.Commit(name)
	}
	if old.Commit != "" || source.Exists(source.Resolve(dir, name)) || looksLikeInput(name) {
		return old, nil
	}
	fault := diag.Errorf(diag.Pos{}, "%q is neither a git ref nor a file or folder", name).As("unknown-ref")
	switch {
	case name == "cluster":
		fault.Remedy = "for the cluster, write " + clusterPrefix + " or " + clusterPrefix + "CONTEXT"
	case faults != nil:
		fault = faults[0]
		fault.Message = fmt.Sprintf("%q is no file or folder, and cannot be a ref: %s", name, fault.Message)
	default:
		fault.Remedy = repository.RemedyForMissing(name)
	}
	return old, diag.List{fault}
}

func isCluster(name string) bool { return strings.HasPrefix(name, clusterPrefix) }

// cannotBeRef reports whether a name is clearly a path, a URL or a pattern, so that git need not be asked.
func cannotBeRef(name string) bool {
	return name == "-" || remote.IsURL(name) || filepath.IsAbs(name) || strings.HasPrefix(name, ".") ||
		strings.ContainsAny(name, `*?[\`) || strings.Contains(name, "/...")
}

// looksLikeInput reports whether a name that is not found is rather a document, a glob or an import path than a ref.
func looksLikeInput(name string) bool {
	host, _, hasSlash := strings.Cut(name, "/")
	return source.IsDocument(name) || hasSlash && strings.Contains(host, ".") || strings.Contains(name, "{") && strings.Contains(name, ",")
}

// asInput is the subject with the old API's input or cluster in place of its own.
func (o Old) asInput(s Subject) Subject {
	wanted := s.API
	wanted.Dir, wanted.Inputs, wanted.Cluster = o.dir, nil, o.IsCluster
	if o.IsCluster {
		wanted.Context, wanted.ClusterGroups = cmp.Or(strings.TrimPrefix(o.Name, clusterPrefix), wanted.Context), nil
	} else {
		wanted.Inputs = []source.Input{{Text: o.Name}}
	}
	return s.withAPI(wanted)
}
