// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type VmSpec struct {
	// +crd2x:conversion:field=image
	Template string `json:"template"`
	// +crd2x:conversion:field=resources.cores
	Cores   int32   `json:"cores,omitempty"`
	Network Network `json:"network"`
	Legacy  bool    `json:"legacy,omitempty"`
}

type Network struct {
	Name string `json:"name"`
	Port string `json:"port"`
}

type DiskSpec struct {
	Gigabytes int64 `json:"gigabytes"`
}

// +kubebuilder:object:root=true
type Vm struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              VmSpec `json:"spec"`
}

// +kubebuilder:object:root=true
type Disk struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              DiskSpec `json:"spec"`
}
