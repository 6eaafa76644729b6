// +groupName=example.com
// +kubebuilder:object:generate=true
package v3

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Spec struct {
	CPU string `json:"cpu,omitempty"`
}

// +kubebuilder:object:root=true
type Thing struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              Spec `json:"spec"`
}
