// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Loom struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:items:MaxLength=8
	Warp Threads `json:"warp"`
	Weft Short   `json:"weft"`
}

type Threads []string

// +kubebuilder:validation:items:MaxLength=8
type Short []string
