// +groupName=example.com
package v2

// Host asks for a definition by itself.
// +k8s:openapi-gen=true
type Host struct {
	Names []string `json:"names"`
}

type Unused struct {
	Names []string `json:"names"`
}
