package check

// Location is a place in an API. Version is "" for what holds for the whole CRD, and Path is "" outside a schema.
type Location struct {
	Group, Version, Kind string
	// Path leads from the resource to a value, as in spec.disks[].size.
	Path string
}
