package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/internal/source/remote"
)

const clusterName = "<cluster>"

// fetch reads a request's URLs and cluster, once in a session, and adds them to what was found.
func (s *Session) fetch(found *source.Found, options source.Remote) {
	add := func(key string, group source.Group, get func() ([]remote.Page, *remote.Error)) {
		if s.files[key] == nil {
			s.files[key] = s.parsePages(group, get)
		}
		group.Files = []string{key}
		found.Groups, found.Files = append(found.Groups, group), append(found.Files, key)
	}
	for _, input := range slices.SortedFunc(slices.Values(found.URLs), func(a, b source.Input) int { return cmp.Compare(a.Text, b.Text) }) {
		add(input.Text, source.Group{Input: input, Name: remote.Name(input.Text)}, func() ([]remote.Page, *remote.Error) { return options.ReadURL(input.Text) })
	}
	if options.Cluster {
		key := strings.Join(append([]string{clusterName, options.Context}, options.ClusterGroups...), "\x00")
		add(key, source.Group{Name: clusterName}, options.ReadCluster)
	}
}

func (s *Session) parsePages(group source.Group, get func() ([]remote.Page, *remote.Error)) *file {
	pages, fault := get()
	if fault != nil {
		return &file{diags: diag.List{diag.Errorf(group.Input.Pos, "cannot read %s: %s", strings.Replace(group.Name, clusterName, "the cluster", 1), fault.Cause).As("unreadable-remote").Fix("%s", fault.Remedy)}}
	}
	whole := &file{}
	for _, page := range pages {
		s.streams[page.Name] = page.Data
		whole.add(s.parse(page.Name, page.Data))
	}
	return whole
}
