// +kubebuilder:object:generate=true
// +kubebuilder:ac:generate=true
// +groupName=beside.example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
type Crane struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              CraneSpec `json:"spec"`
}

type CraneSpec struct {
	// +listType=map
	// +listMapKey=name
	Hooks []Hook `json:"hooks"`
}

type Hook struct {
	Name string `json:"name"`
}
