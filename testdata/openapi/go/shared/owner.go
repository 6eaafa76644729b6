package shared

// Owner is referred to, but asks for no definition.
type Owner struct {
	Name string `json:"name"`
}
