// +groupName=example.com
package v2

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type VmSpec struct {
	// +crd2x:conversion:field=template
	Image string `json:"image"`
	Cores int32  `json:"cores"`
}

type DiskSpec struct{}

func (*Disk) Hub() {}

// +kubebuilder:object:root=true
// +kubebuilder:storageversion
type Vm struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              VmSpec `json:"spec"`
}

// +kubebuilder:object:root=true
// +kubebuilder:storageversion
type Disk struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              DiskSpec `json:"spec"`
}
