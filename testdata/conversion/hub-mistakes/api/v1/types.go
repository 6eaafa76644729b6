// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type VmSpec struct {
	// +crd2x:conversion:field=imgae
	Template string `json:"template"`
	// +crd2x:conversion:field=image.name
	Name string `json:"name"`
	// +crd2x:conversion:field=../../image
	Far string `json:"far"`
	// +crd2x:conversion:field=cores
	CPUs int32 `json:"cpus"`
	// +crd2x:conversion:field=cores
	Processors int32 `json:"processors"`
}

type DiskSpec struct{}

func (*Disk) Hub() {}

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
