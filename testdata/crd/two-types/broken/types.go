// +groupName=example.com
package v1

import (
	"encoding/json"
	"net"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Safe struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Raw     json.RawMessage   `json:"raw"`
	Key     Bytes             `json:"key"`
	Keys    []Bytes           `json:"keys"`
	ByName  map[string]Bytes  `json:"byName"`
	Address *net.IP           `json:"address"`
	Peers   map[string]net.IP `json:"peers"`
	Delay   Delay             `json:"delay"`
	Door    Door              `json:"door"`
	// +kubebuilder:validation:Type=string
	Dial Dial `json:"dial"`
}

type Bytes []byte

type Delay struct {
	metav1.Duration `json:",inline"`
}

type Door struct {
	Dial   `json:",inline"`
	Colour `json:",inline"`
}

type Colour string

type Dial struct {
	Turns int32 `json:"turns"`
}
