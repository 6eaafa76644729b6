// +groupName=example.com
package v1

import (
	"encoding/json"
	"net"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Safe struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Raw  json.RawMessage      `json:"raw"`
	JSON apiextensionsv1.JSON `json:"json"`
	// +kubebuilder:validation:Type=string
	Key Bytes `json:"key"`
	// +kubebuilder:validation:items:Type=string
	Keys   []Bytes           `json:"keys"`
	ByName map[string][]byte `json:"byName"`
	// +kubebuilder:validation:Type=string
	Address *net.IP `json:"address"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Peers map[string]net.IP `json:"peers"`
	Delay Delay             `json:"delay"`
	Door  Door              `json:"door"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=string
	Dial Dial `json:"dial"`
}

type Bytes []byte

// +kubebuilder:validation:Type=string
type Delay struct {
	metav1.Duration `json:",inline"`
}

type Door struct {
	Dial   `json:",inline"`
	Colour `json:"colour"`
}

type Colour string

type Dial struct {
	Turns int32 `json:"turns"`
}
