package schema

// The types here are the values of crd2x's own extensions in an OpenAPI document. They hold what reading it back needs.

// DocumentPackage is an entry of x-crd2x-packages, whose keys are the prefixes of the components' names.
type DocumentPackage struct {
	Path        string `json:"path"`
	Group       string `json:"group,omitempty"`
	Version     string `json:"version,omitempty"`
	Description string `json:"description,omitempty"`
}

// DocumentResource is x-crd2x-resource: what a CRD says of a kind, and the paths do not.
type DocumentResource struct {
	Singular   string   `json:"singular,omitempty"`
	ListKind   string   `json:"listKind,omitempty"`
	ShortNames []string `json:"shortNames,omitempty"`
	Categories []string `json:"categories,omitempty"`
	Storage    bool     `json:"storage,omitempty"`
	// UnservedStorage is the storage version, if that is not served.
	UnservedStorage    string           `json:"unservedStorage,omitempty"`
	Deprecated         bool             `json:"deprecated,omitempty"`
	DeprecationWarning string           `json:"deprecationWarning,omitempty"`
	FromXRD            bool             `json:"fromXRD,omitempty"`
	Scale              DocumentScale    `json:"scale,omitzero"`
	Columns            []DocumentColumn `json:"printerColumns,omitempty"`
}

// DocumentScale is Scale with the keys of a CRD.
type DocumentScale struct {
	SpecReplicasPath   string `json:"specReplicasPath,omitempty"`
	StatusReplicasPath string `json:"statusReplicasPath,omitempty"`
	LabelSelectorPath  string `json:"labelSelectorPath,omitempty"`
}

// DocumentColumn is Column with the keys of a CRD.
type DocumentColumn struct {
	Name        string `json:"name"`
	Type        string `json:"type"`
	Format      string `json:"format,omitempty"`
	Description string `json:"description,omitempty"`
	JSONPath    string `json:"jsonPath"`
	Priority    int    `json:"priority,omitempty"`
}
