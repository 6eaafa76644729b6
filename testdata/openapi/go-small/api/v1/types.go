package v1

// Pool is a "group" of machines.
//
// It has two paragraphs.
// +k8s:validation:cel[0]:rule="self.size > 0"
type Pool struct {
	// +k8s:validation:maximum=64
	// +default=2
	Size int32 `json:"size,omitempty"`
	// +default=ref(Spread)
	Policy *Policy `json:"policy,omitempty"`
	// +listType=map
	// +listMapKey=name
	Members []Member          `json:"members"`
	Labels  map[string]string `json:"labels,omitempty"`
	Zones   []string          `json:"zone,omitempty"`
	Share   Share             `json:"share"`
}

// +enum
type Policy string

const (
	// Spread puts each machine on another host.
	Spread Policy = "Spread"
	Pack   Policy = "Pack"
)

type Member struct {
	Name string `json:"name"`
}

// Share describes and names itself.
type Share struct{}

func (Share) OpenAPISchemaType() []string   { return []string{"string"} }
func (Share) OpenAPISchemaFormat() string   { return "" }
func (Share) OpenAPIV3OneOfTypes() []string { return []string{"string", "number"} }
func (Share) OpenAPIModelName() string      { return "com.example.Share" }
