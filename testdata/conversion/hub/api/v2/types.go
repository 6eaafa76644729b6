// +groupName=example.com
package v2

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type VmSpec struct {
	Image     string     `json:"image"`
	Resources *Resources `json:"resources,omitempty"`
	Network   Network    `json:"network"`
}

type Resources struct {
	Cores  int32 `json:"cores,omitempty"`
	Memory int64 `json:"memory,omitempty"`
}

type Network struct {
	Name string `json:"name"`
	Port int    `json:"port"`
}

type DiskSpec struct {
	Megabytes int64 `json:"megabytes"`
}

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

func (*Disk) Hub() {}
