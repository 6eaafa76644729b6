package load

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/load/remote"
	"github.com/crd2x/crd2x/internal/yamldoc"
)

// Remote are the options for the inputs that come over the network.
type Remote struct {
	Cluster       bool     `key:"cluster" help:"read the CRDs of the cluster that kubectl would use"`
	Context       string   `key:"context" arg:"NAME" help:"the kubeconfig context of the cluster"`
	ClusterGroups []string `key:"clusterGroups" arg:"GROUP" help:"read these groups of the cluster in place of its CRDs (apps, core, batch/v1; crds for the CRDs too)"`
	FetchTimeout  int      `key:"fetchTimeout" arg:"SECONDS" help:"the time limit of a request to a URL or the cluster (default 60)"`
	FetchLimit    int      `key:"fetchLimit" arg:"MIB" help:"the size limit of an answer from a URL or the cluster (default 64)"`
}

func (r Remote) limits() remote.Limits {
	const day = 24 * 60 * 60
	return remote.Limits{
		Time: time.Duration(min(cmp.Or(r.FetchTimeout, 60), day)) * time.Second,
		Size: int64(min(cmp.Or(r.FetchLimit, 64), yamldoc.MaxFileSize>>20)) << 20,
	}
}

const (
	clusterName = "<cluster>"
	// allCRDs stands among the groups for every CRD. No group has this name: a CRD's needs a dot.
	allCRDs = "crds"
)

// fetch reads a request's URLs and cluster, once in a session, and adds them to what was found.
func (s *Session) fetch(found *discovery, options Remote) {
	add := func(key string, group fileGroup, get func() ([]remote.Page, *remote.Error)) {
		if s.files[key] == nil {
			s.files[key] = s.parsePages(group, get)
		}
		group.files = []string{key}
		found.groups, found.files = append(found.groups, group), append(found.files, key)
	}
	for _, input := range slices.SortedFunc(slices.Values(found.urls), func(a, b Input) int { return cmp.Compare(a.Text, b.Text) }) {
		name := remote.Name(input.Text)
		add(input.Text, fileGroup{input: input, name: name}, func() ([]remote.Page, *remote.Error) {
			data, fault := remote.Download(nil, input.Text, options.limits())
			return []remote.Page{{Name: name, Data: data}}, fault
		})
	}
	if options.Cluster {
		key := strings.Join(append([]string{clusterName, options.Context}, options.ClusterGroups...), "\x00")
		add(key, fileGroup{name: clusterName}, options.readCluster)
	}
}

func (s *Session) parsePages(group fileGroup, get func() ([]remote.Page, *remote.Error)) *file {
	pages, fault := get()
	if fault != nil {
		return &file{diags: diag.List{diag.Errorf(group.input.Pos, "cannot read %s: %s", strings.Replace(group.name, clusterName, "the cluster", 1), fault.Cause).Fix("%s", fault.Remedy)}}
	}
	whole := &file{}
	for _, page := range pages {
		s.streams[page.Name] = page.Data
		whole.add(s.parse(page.Name, page.Data))
	}
	return whole
}

func (r Remote) readCluster() ([]remote.Page, *remote.Error) {
	cluster, fault := remote.Connect(r.Context, r.limits())
	if fault != nil {
		return nil, fault
	}
	var documents, crds []remote.Page
	groups := slices.DeleteFunc(slices.Clone(r.ClusterGroups), func(group string) bool { return group == allCRDs })
	if len(groups) > 0 {
		documents, fault = cluster.OpenAPI(groups)
	}
	if fault == nil && (len(groups) == 0 || len(groups) < len(r.ClusterGroups)) {
		crds, fault = cluster.CRDs()
	}
	return append(documents, crds...), fault
}
