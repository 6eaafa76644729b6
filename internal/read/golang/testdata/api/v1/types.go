// +groupName=example.com
package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// +genclient
// +genclient:nonNamespaced
// +resourceName=kilnen
// +kubebuilder:printcolumn:name=A,type=string,JSONPath=.spec.a
// +kubebuilder:printcolumn:name=B,type=string,JSONPath=.spec.b
type Kiln struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec KilnSpec `json:"spec"`
}

// +kubebuilder:validation:ExactlyOneOf=gas;wood
// +kubebuilder:validation:XValidation:rule="has(self.name)",message="a < b"
type KilnSpec struct {
	Base `json:",inline"`

	// +k8s:immutable
	Gas *bool `json:"gas,omitempty"`
	// +nullable
	Wood *Name `json:"wood,omitempty"`

	// +kubebuilder:validation:MinLength=2
	// +kubebuilder:validation:XValidation:rule="self != 'field'"
	Name Name `json:"name"`

	// +kubebuilder:validation:Minimum=-5
	// +kubebuilder:validation:ExclusiveMinimum=true
	// +k8s:maximum=1300
	// +kubebuilder:validation:MultipleOf=5
	// +kubebuilder:default=900
	// +required
	Heat int64 `json:"heat,omitempty"`

	// +kubebuilder:validation:MaxItems=4
	// +kubebuilder:validation:items:Enum=a;"<b>"
	// +kubebuilder:validation:items:MaxLength=3
	// +listType=set
	// +optional
	Shelves []string `json:"shelves"`

	// +kubebuilder:validation:MaxProperties=3
	// +mapType=atomic
	Loads map[string]resource.Quantity `json:"loads,omitempty"`

	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^\d+%$`
	Share intstr.IntOrString `json:"share,omitzero"`

	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:Format=duration
	Soak metav1.Duration `json:"soak"`

	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Notes Base `json:"notes"`

	Raw      runtime.RawExtension   `json:"raw"`
	Protocol Wire                   `json:"protocol"`
	Boxes    map[string]Box[Name]   `json:"boxes"`
	Chains   Box[corev1.Toleration] `json:"chains"`
	// Pod is the user's text.
	Pod corev1.PodSpec `json:"pod"`
}

type Base struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// +kubebuilder:validation:MaxLength=20
// +kubebuilder:validation:XValidation:rule="self != 'type'"
type Name string

type Wire = corev1.Protocol

type Box[T any] struct {
	// +kubebuilder:validation:MinItems=1
	Items []T `json:"items"`
}
