package source

import (
	"cmp"
	"slices"
	"time"

	"github.com/crd2x/crd2x/internal/source/remote"
)

// Remote are the options for the inputs that come over the network.
type Remote struct {
	Cluster       bool     `key:"cluster" help:"read the CRDs of the cluster that kubectl would use"`
	Context       string   `key:"context" arg:"NAME" help:"the kubeconfig context of the cluster"`
	ClusterGroups []string `key:"clusterGroups" arg:"GROUP" help:"read these groups of the cluster in place of its CRDs (apps, core, batch/v1; crds for the CRDs too)"`
	FetchTimeout  int      `key:"fetchTimeout" arg:"SECONDS" help:"the time limit of a request to a URL, a git repository or the cluster (default 60)"`
	FetchLimit    int      `key:"fetchLimit" arg:"MIB" help:"the size limit of what is read from a URL, a git repository or the cluster (default 64)"`
}

func (r Remote) limits() remote.Limits {
	const day = 24 * 60 * 60
	return remote.Limits{
		Time: time.Duration(min(cmp.Or(r.FetchTimeout, 60), day)) * time.Second,
		Size: int64(min(cmp.Or(r.FetchLimit, 64), MaxFileSize>>20)) << 20,
	}
}

// ReadURL downloads one document.
func (r Remote) ReadURL(url string) ([]remote.Page, *remote.Error) {
	data, fault := remote.Download(nil, url, r.limits())
	return []remote.Page{{Name: remote.Name(url), Data: data}}, fault
}

// allCRDs stands among the groups for every CRD. No group has this name: a CRD's needs a dot.
const allCRDs = "crds"

// ReadCluster reads the cluster's CRDs, or the OpenAPI documents of the chosen groups.
func (r Remote) ReadCluster() ([]remote.Page, *remote.Error) {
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
