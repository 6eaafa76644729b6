package read

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/crd"
	"github.com/crd2x/crd2x/internal/read/openapi"
	"github.com/crd2x/crd2x/internal/source"
)

// Generated describes the outputs of the run. What an earlier run left of them on the disk is never read: a kind that
// was removed from its source would live on there.
type Generated struct {
	// IsOutput recognises such a file by its OS path. It may be nil.
	IsOutput func(name string) bool
	// Pending has the new content of other outputs' files, by real path. An input that finds one reads this.
	Pending map[string][]byte
	// Go keeps out of Go patterns the packages that were generated from the request's own inputs.
	Go source.GoExclusion
}

// pendingKey keeps a file's new content apart from that on the disk, in Session.files.
func pendingKey(name string) string { return "pending\x00" + name }

// replaceOutputs takes the run's outputs out of what was found, and parses the new content that stands in for them.
func (s *Session) replaceOutputs(found *source.Found, dir string, generated Generated) (pending []*file) {
	if len(generated.Go.Folders) > 0 {
		var patterns []source.Input
		for _, pattern := range found.GoPatterns {
			patterns = append(patterns, generated.Go.Apply(dir, pattern)...)
		}
		found.GoPatterns = patterns
	}
	found.Files = nil
	for i := range found.Groups {
		group := &found.Groups[i]
		group.Files = slices.DeleteFunc(group.Files, func(name string) bool {
			if len(group.Pending) > 0 && slices.Contains(group.Pending, source.RealPath(name)) {
				return true
			}
			return !group.IsFile && generated.IsOutput != nil && generated.IsOutput(name)
		})
		found.Files = append(found.Files, group.Files...)
		for _, name := range group.Pending {
			key := pendingKey(name)
			if s.files[key] == nil {
				s.streams[diag.Path(name)] = generated.Pending[name]
				s.files[key] = s.parse(diag.Path(name), generated.Pending[name])
			}
			group.Files = append(group.Files, key)
			if !slices.Contains(pending, s.files[key]) {
				pending = append(pending, s.files[key])
			}
		}
	}
	slices.Sort(found.Files)
	found.Files = slices.Compact(found.Files)
	return pending
}

// addPending adds what other outputs generated. A kind that the snapshot has from its source stays as it is.
func addPending(snapshot *api.Snapshot, pending []*file, selector crd.Selector) diag.List {
	var whole file
	for _, f := range pending {
		whole.add(f)
	}
	crds, diags := crd.Merge(slices.DeleteFunc(whole.crds, func(generated crd.Part) bool {
		return slices.ContainsFunc(snapshot.CRDs, func(c *api.CRD) bool { return c.Group == generated.CRD.Group && c.Kind == generated.CRD.Kind })
	}), selector)
	if len(snapshot.Packages) == 0 && len(whole.documents) > 0 {
		packages, faults := openapi.Packages(whole.documents)
		snapshot.Packages = packages
		diags.Add(faults...)
	}
	for _, c := range crds {
		snapshot.CRDs = append(snapshot.CRDs, c)
		snapshot.Packages = append(snapshot.Packages, crd.Packages(c)...)
	}
	return slices.Concat(whole.diags, diags)
}
