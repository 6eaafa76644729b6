// +groupName=example.com
// +kubebuilder:object:generate=true
package v1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// +kubebuilder:object:root=true
type Boiler struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              BoilerSpec `json:"spec,omitempty"`
}

// +kubebuilder:object:root=true
type BoilerList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Boiler `json:"items"`
}

type BoilerSpec struct {
	// +kubebuilder:default=60
	Heat int32 `json:"heat,omitempty"`
	// +kubebuilder:default=2
	AlwaysSent int32 `json:"alwaysSent"`
	// +kubebuilder:default=true
	On *bool `json:"on,omitempty"`
	// +kubebuilder:default="90s"
	Warmup *metav1.Duration `json:"warmup,omitempty"`
	// +kubebuilder:default="2020-01-02T03:04:05Z"
	Built metav1.Time `json:"built,omitempty"`
	// +kubebuilder:default="80k"
	Volume *resource.Quantity `json:"volume,omitempty"`
	// +kubebuilder:default="25%"
	Reserve *intstr.IntOrString `json:"reserve,omitempty"`
	// +kubebuilder:default={mode: "eco"}
	Extra *runtime.RawExtension `json:"extra,omitempty"`
	// +kubebuilder:default={"kitchen","bath"}
	Rooms []string `json:"rooms,omitempty"`
	// +nullable
	// +kubebuilder:default=4
	Zones *int32 `json:"zones"`
	// +kubebuilder:default={}
	Main *Valve `json:"main,omitempty"`
	// +default=[{"size": 9}]
	Valves  []Valve          `json:"valves,omitempty"`
	ByRoom  map[string]Valve `json:"byRoom,omitempty"`
	Always  Valve            `json:"always,omitempty"`
	IfGiven Valve            `json:"ifGiven,omitzero"`
}

type Valve struct {
	// +kubebuilder:default=15
	Size *int64 `json:"size,omitempty"`
	// +kubebuilder:default=brass
	Metal string `json:"metal,omitempty"`
}
