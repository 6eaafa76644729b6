// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
// +kubebuilder:printcolumn:name=Width,type=int,JSONPath=.spec.width
type Loom struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec LoomSpec `json:"spec"`
}

// +kubebuilder:validation:XValidation:rule="self.width > 0"
// +kubebuilder:validation:XValidation:rule="self.Width < 9"
type LoomSpec struct {
	Width int32 `json:"width"`
}

type Rack struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:XValidation:rule="self.all(a, self.all(b, a.contains(b)))"
	Threads []string `json:"threads"`
}

type Spool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:default=0
	Turns int32 `json:"turns,omitempty"`

	// +listType=map
	// +listMapKey=name
	Knots []Knot `json:"knots"`
}

type Knot struct {
	Name string `json:"name,omitempty"`
}
