package scaffold

// Remote is an API outside the repository.
type Remote struct {
	URLs    []string
	Cluster bool
	Context string
}

func (r Remote) isGiven() bool { return len(r.URLs) > 0 || r.Cluster || r.Context != "" }

func remoteOffer() []string {
	return []string{
		"# Say where the CRDs are: uncomment one of these two.",
		"# cluster: true # the cluster that kubectl would use; `context: NAME` chooses another",
		"# inputs: [https://example.com/releases/v1.2.0/crds.yaml] # a release, which keeps `crd2x check` steady",
	}
}

// remoteProject is the config for a repository that uses an API. It is not tried, so that nothing is contacted.
func (s *survey) remoteProject(remote Remote) Config {
	config := s.consumerConfig("a package.json and no API", remote.URLs)
	if !remote.isGiven() {
		config.remote = remoteOffer()
		return config
	}
	config.Found = "an API elsewhere"
	if remote.Cluster || remote.Context != "" {
		cluster := settings{"cluster: true"}
		cluster.setText("context", remote.Context)
		config.remote = cluster
	}
	return config
}
