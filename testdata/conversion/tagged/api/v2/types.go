package v2

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	common "example.com/case/common/v2"
)

type Vm struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              VmSpec `json:"spec"`
}

type VmList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []Vm `json:"items"`
}

type VmSpec struct {
	Base
	*Extra
	Phase     Phase
	Phases    []Phase
	ByPhase   map[Phase]*string
	PhaseOf   map[string]Phase
	NextPhase *Phase
	Cores     int64
	Limit     *int64
	Note      *string
	Memory    resource.Quantity
	Port      *intstr.IntOrString
	Timeout   *metav1.Duration
	Raw       runtime.RawExtension
	Data      []byte
	Labels    map[string]string
	Boot      Disk
	Spare     *Disk
	Disks     Disks
	Shared    []*Disk
	ByName    map[string]Disk
	Aliased   Drive
	Ports     []common.Port
	Address   common.Address
	Addresses []common.Address
	Templates []Template
	Template  Template
	Tree      *Tree
	Secret    Secret
	Legacy    int
	// +k8s:conversion-gen=false
	Cache string
}

type (
	Phase  string
	Labels map[string]string
	Disks  []Disk
	Drive  = Disk
)

type Base struct {
	Zone string
}

type Extra struct {
	Grid [][]Phase
}

// Disk differs between the versions.
type Disk struct {
	Name    string
	SizeMiB int64
}

// Template is the same in both versions, so a slice of them keeps its TypeMeta.
type Template struct {
	metav1.TypeMeta
	Image string
}

// Tree has its fields in another order in each version.
type Tree struct {
	Children []Tree
	Name     string
}

// +k8s:conversion-gen=false
type Secret struct {
	Sealed string
}
