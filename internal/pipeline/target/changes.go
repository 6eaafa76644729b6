package target

import (
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check/diff"
)

// Comparing is a Generator that can be told what has changed since an older release.
type Comparing interface {
	// OldAPI names that release as diff's --against does. It is "" if there is none.
	OldAPI() string
}

// Changes is what diff finds between an older release and an output's inputs. It is not yet filtered.
type Changes struct {
	// Ref is the git ref of the older release. It is "" for an input, whose name may be a path of this machine.
	Ref string
	All []diff.Change
	// OldKinds are the versions of kinds that the older release served, sorted.
	OldKinds []schema.GroupVersionKind
	// HidesFields means that the model may lack a field because the output hides it.
	HidesFields bool
}
