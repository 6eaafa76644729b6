// +groupName=example.com
// +kubebuilder:object:generate=true
package v1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type Spec struct {
	Items    []Item                `json:"items,omitempty"`
	ByName   map[string]Item       `json:"byName,omitempty"`
	Optional *Item                 `json:"optional,omitempty"`
	Size     *resource.Quantity    `json:"size,omitempty"`
	Raw      *runtime.RawExtension `json:"raw,omitempty"`
	// +crd2x:conversion:field=scaling.bounds.min
	Replicas int32   `json:"replicas,omitempty"`
	Limits   *Limits `json:"limits,omitempty"`
	Old      string  `json:"old,omitempty"`
	Retyped  string  `json:"retyped,omitempty"`
}

type Limits struct {
	// +crd2x:conversion:field=../cpu
	CPU    string `json:"cpu,omitempty"`
	Memory string `json:"memory,omitempty"`
}

type Item struct {
	Name string `json:"name,omitempty"`
	// +crd2x:conversion:field=value
	Text   string `json:"text,omitempty"`
	Legacy *bool  `json:"legacy,omitempty"`
}

// +kubebuilder:object:root=true
type Thing struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              Spec   `json:"spec"`
	Status            Status `json:"status,omitzero"`
}

// Status is written as {} if its list is empty, and not at all if that is nil.
type Status struct {
	Notes []string `json:"notes,omitempty"`
}
