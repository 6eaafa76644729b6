package v1

import (
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"example.com/case/shared"
)

// Vm is a "virtual" machine, at $5 or 100% `off`.
//
// It has two paragraphs:
//   - and a list \ with a backslash
//
// TODO: this line is left out.
// ---
// So is this one.
type Vm struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec VmSpec `json:"spec"`
	// +optional
	Status VmStatus `json:"status,omitzero"`
}

type VmList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Vm `json:"items"`
}

// Power says whether a machine runs.
// +enum
type Power string

const (
	// On means that it runs.
	On  Power = "On"
	Off Power = "Off"
)

// +default="eu"
type Region string

type Tags []string

type DiskAlias = Disk

// +k8s:validation:cel[0]:rule="self.cores > 0"
// +k8s:validation:cel[0]:message="needs a core"
// +k8s:validation:cel[1]:rule> has(self.name) ||
// +k8s:validation:cel[1]:rule>   has(self.ratio)
// +k8s:validation:cel[1]:messageExpression="self.name"
// +k8s:validation:cel[1]:optionalOldSelf
type VmSpec struct {
	Boot `json:",inline"`

	// +k8s:validation:minimum=1
	// +k8s:validation:maximum=64
	// +k8s:validation:exclusiveMaximum
	// +default=2
	Cores int32 `json:"cores,omitempty"`
	// +required
	// +k8s:validation:pattern="^[a-z]+\\d$"
	// +k8s:validation:maxLength=20
	Name string `json:"name,omitempty"`
	// Power is the wanted state.
	// +default=ref(On)
	Power *Power `json:"power,omitempty"`
	// +listType=set
	// +default=["On"]
	Allowed []Power `json:"allowed,omitempty"`
	Region  Region  `json:"region,omitempty"`
	Tags    Tags    `json:"tags,omitempty"`
	// +default=0.5
	Ratio *float64 `json:"ratio,omitempty"`
	// +listType=map
	// +listMapKey=name
	// +listMapKey=bus
	// +patchMergeKey=name
	// +patchStrategy=merge
	// +k8s:validation:maxItems=8
	// +k8s:validation:items:properties:name:minLength=1
	Disks []Disk `json:"disks,omitempty" patchMergeKey:"name" patchStrategy:"merge"`
	// +default={"name": "root", "bus": 1}
	Root  *Disk      `json:"root,omitempty"`
	Spare *DiskAlias `json:"spare,omitempty"`
	// +mapType=atomic
	// +k8s:validation:maxProperties=4
	Limits map[string]resource.Quantity `json:"limits,omitempty"`
	Groups map[Region][]*Disk           `json:"groups,omitempty"`
	Port   intstr.IntOrString           `json:"port"`
	Extra  runtime.RawExtension         `json:"extra,omitempty"`
	Owner  shared.Owner                 `json:"owner"`
	Seed   []byte                       `json:"seed,omitempty"`
	Serial int64                        `json:"serial,string"`
	// +k8s:openapi-gen=x-kubernetes-secret:yes
	Key Key `json:"key"`
	// +k8s:openapi-gen=false
	Hidden  string `json:"hidden"`
	Skipped string `json:"-"`
}

// +union
type Boot struct {
	// +unionDiscriminator
	From string `json:"from"`
	// +optional
	Image *string `json:"image,omitempty"`
	// +optional
	Network *bool `json:"network,omitempty"`
}

// +structType=atomic
type Disk struct {
	Name   string  `json:"name"`
	Bus    uint16  `json:"bus"`
	Size   uint64  `json:"size"`
	Wear   float32 `json:"wear"`
	Shared bool    `json:"shared"`
	Parent *Disk   `json:"parent,omitempty"`
}

// Key describes itself.
type Key struct{}

func (Key) OpenAPISchemaType() []string { return []string{"string"} }
func (Key) OpenAPISchemaFormat() string { return "password" }

// VmStatus breaks the API rules.
type VmStatus struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	Started    metav1.Time        `json:"startTime,omitEmpty"`
	IPAddress  string             `json:"ipAddress"`
	HostID     string             `json:"hostId"`
	Untagged   int
}

// DiskList breaks the rules for lists.
type DiskList struct {
	metav1.ListMeta `json:"metadata" protobuf:"bytes,2,opt,name=metadata"`
	metav1.TypeMeta `json:",inline"`
	// +listType=atomic
	Items []Disk `json:"items,omitempty"`
}

// +k8s:openapi-gen=false
type Cache struct{ Size int }

// Rare has what API types seldom do.
type Rare struct {
	*Boot `json:",inline"`
	Disk

	Any      any            `json:"any"`
	Empty    interface{}    `json:"empty"`
	Object   runtime.Object `json:"object"`
	When     time.Time      `json:"when"`
	Timeout  time.Duration  `json:"timeout"`
	Pair     [2]int8        `json:"pair"`
	Blobs    [][]byte       `json:"blobs"`
	Fallback *Region        `json:"fallback,omitempty"`
	private  string
}
