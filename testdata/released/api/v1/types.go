package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Mill grinds grain.
// +genclient
// +genclient:method=GetScale,verb=get,subresource=scale,result=k8s.io/api/autoscaling/v1.Scale
// +genclient:method=UpdateScale,verb=update,subresource=scale,input=k8s.io/api/autoscaling/v1.Scale,result=k8s.io/api/autoscaling/v1.Scale
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.stones,statuspath=.status.stones
// +kubebuilder:printcolumn:name=Grain,type=string,JSONPath=.spec.grain
type Mill struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   MillSpec   `json:"spec"`
	Status MillStatus `json:"status,omitempty"`
}

// +kubebuilder:object:root=true
type MillList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Mill `json:"items"`
}

// Grain is what a mill grinds.
// +kubebuilder:validation:Enum=rye;wheat
type Grain string

const (
	// Rye is dark.
	Rye   Grain = "rye"
	Wheat Grain = "wheat"
)

type Site struct {
	// +kubebuilder:validation:MaxLength=20
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="a mill cannot move"
	Town string `json:"town"`
}

type MillSpec struct {
	Site `json:",inline"`

	// +kubebuilder:default=rye
	Grain Grain `json:"grain,omitempty"`
	// +kubebuilder:validation:Minimum=1
	Stones *int32                       `json:"stones,omitempty"`
	Sails  []Sail                       `json:"sails,omitempty"`
	Stock  map[string]resource.Quantity `json:"stock,omitempty"`
	Door   intstr.IntOrString           `json:"door,omitempty"`
	Key    *corev1.SecretKeySelector    `json:"key,omitempty"`
	Secret string                       `json:"secret,omitempty"`
}

type MillStatus struct {
	Stones int32 `json:"stones,omitempty"`
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
