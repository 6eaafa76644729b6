package read

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/internal/source/git"
	"github.com/crd2x/crd2x/internal/source/remote"
)

const clusterName = "<cluster>"

// fetch reads a request's URLs, repositories and cluster, once in a session, and adds them to what was found.
func (s *Session) fetch(found *source.Found, request Request) {
	options := request.Remote
	add := func(key string, group source.Group, read func() *file) {
		if s.files[key] == nil {
			s.files[key] = read()
		}
		group.Files = []string{key}
		found.Groups, found.Files = append(found.Groups, group), append(found.Files, key)
	}
	for _, input := range slices.SortedFunc(slices.Values(found.URLs), func(a, b source.Input) int { return cmp.Compare(a.Text, b.Text) }) {
		group := source.Group{Input: input, Name: input.RemoteName()}
		if git.IsAddress(input.Text) {
			// The options may change what a chart renders.
			key := fmt.Sprintf("%s\x00%s\x00%v", input.Text, request.Dir, request.Options)
			add(key, group, func() *file { return s.readRepository(input, request) })
			continue
		}
		add(input.Text, group, func() *file {
			return s.parsePages(group, func() ([]remote.Page, *remote.Error) { return options.ReadURL(input.Text) })
		})
	}
	if options.Cluster {
		key := strings.Join(append([]string{clusterName, options.Context}, options.ClusterGroups...), "\x00")
		group := source.Group{Name: clusterName}
		add(key, group, func() *file { return s.parsePages(group, options.ReadCluster) })
	}
}

func (s *Session) parsePages(group source.Group, get func() ([]remote.Page, *remote.Error)) *file {
	pages, fault := get()
	if fault != nil {
		return &file{diags: diag.List{group.Input.Unfetched(strings.Replace(group.Name, clusterName, "the cluster", 1), fault)}}
	}
	whole := &file{}
	for _, page := range pages {
		s.streams[page.Name] = page.Data
		whole.add(s.parse(page.Name, page.Data))
	}
	return whole
}
