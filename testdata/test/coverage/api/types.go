// +groupName=example.com
// +versionName=v1
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Vm struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec VmSpec `json:"spec"`
}

// The cases break the rules with odd numbers, which look like their neighbours when they fail.
//
// +kubebuilder:validation:XValidation:rule="self.cpus != 1",message="no"
// +kubebuilder:validation:XValidation:rule="self.cpus != 2",message="no"
// +kubebuilder:validation:XValidation:rule="self.cpus != 3",message="not here",fieldPath=".cpus"
// +kubebuilder:validation:XValidation:rule="self.cpus != 5",messageExpression="'n' + 'o'"
// +kubebuilder:validation:XValidation:rule="self.cpus != 6",messageExpression="'n' + 'o'"
// +kubebuilder:validation:XValidation:rule="self.cpus != 7",reason=FieldValueDuplicate
type VmSpec struct {
	// +kubebuilder:validation:XValidation:rule="self != 4",message="not here"
	Cpus int32 `json:"cpus"`
	Boot *Size `json:"boot,omitempty"`
	// +kubebuilder:validation:MaxItems=4
	Data []Size `json:"data,omitempty"`
}

// +kubebuilder:validation:XValidation:rule="self != 9"
// +kubebuilder:validation:XValidation:rule="self != 10"
type Size int32
