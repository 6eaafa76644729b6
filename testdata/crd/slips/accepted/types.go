// +groupName=example.com
// +kubebuilder:object:generate=true
package v2

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const group = "example.org"

var GroupVersion = schema.GroupVersion{Group: group, Version: "v1"}

// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:resource:shortName=lm
// +kubebuilder:subresource:scale:specpath=.spec.Shuttles,statuspath=.status.shuttles
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
// +kubebuilder:printcolumn:name=Warp,type=string,JSONPath=.spec.colours.warp
// +kubebuilder:printcolumn:name=Note,type=string,JSONPath=.spec.notes.first
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
type Loom struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   LoomSpec   `json:"spec"`
	Status LoomStatus `json:"status"`
}

type LoomList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Loom `json:"items"`
}

type LoomSpec struct {
	// +kubebuilder:validation:Minimum=5
	// +kubebuilder:validation:Maximum=1
	Shuttles int32 `json:"shuttles"`
	// +kubebuilder:validation:Enum=true;auto
	Oiled string `json:"oiled"`
	// + kubebuilder:validation:MaxLength=3
	// kubebuilder:validation:MinLength=1
	Warp string `json:"warp"`
	Weft string `json:"warp"`
	// Colours has the keys
	// + warp
	// + weft
	Colours map[string]string    `json:"colours"`
	Notes   runtime.RawExtension `json:"notes"`
	// +kubebuilder:validation:Format=emial
	Weaver string `json:"weaver"`
	// +kubebuilder:validation:Format=datetime
	Started string `json:"started"`
	// +kubebuilder:validation:Format=path
	Card string `json:"card"`
}

type LoomStatus struct {
	Shuttles int32 `json:"shuttles"`
}
