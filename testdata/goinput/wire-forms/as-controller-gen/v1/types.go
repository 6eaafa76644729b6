// +kubebuilder:object:generate=true
// +groupName=ascontrollergen.example.com
package v1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +kubebuilder:object:root=true
// +kubebuilder:storageversion
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              WidgetSpec `json:"spec"`
}

type WidgetSpec struct {
	Wait *time.Duration `json:"wait,omitempty"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Options `json:",inline"`
}

type Options struct {
	Ratio float64 `json:"ratio"`
}

// +kubebuilder:rbac:groups=core,resources=pods,verbs=get;create,update;list
func Reconcile() {}
