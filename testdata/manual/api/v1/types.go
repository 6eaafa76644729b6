// Package v1 is the project in which the manual's commands are tried.
// +groupName=example.com
// +kubebuilder:object:generate=true
// +kubebuilder:ac:generate=true
package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +kubebuilder:rbac:groups=example.com,resources=vms,verbs=get;list;watch

// Vm is a virtual machine.
// +genclient
// +kubebuilder:object:root=true
type Vm struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec VmSpec `json:"spec"`
}

// +kubebuilder:object:root=true
type VmList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Vm `json:"items"`
}

type VmSpec struct {
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	StopAt      *metav1.Time        `json:"stopAt,omitempty"`
}
