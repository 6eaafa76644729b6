package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/case/api/shared"
)

// +default="oak"
type Wood string

const Birch Wood = "birch"

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

type Stove struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              StoveSpec `json:"spec"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

type StoveList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Stove `json:"items"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
// +k8s:defaulter-gen=false

type Ash struct {
	metav1.TypeMeta `json:",inline"`
	Door            Door `json:"door"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// Shed has defaults only where defaulter-gen does not go, and so gets an empty function.
type Shed struct {
	metav1.TypeMeta `json:",inline"`
	Doors           map[string]Door `json:"doors"`
}

type StoveSpec struct {
	// +default=3
	Plates int32 `json:"plates"`
	// +default=true
	Lit *bool `json:"lit,omitempty"`
	// +default=ref(Birch)
	Kindling Wood `json:"kindling,omitempty"`
	// +default=ref(example.com/case/api/shared.Fuel)
	Fuel    *string         `json:"fuel,omitempty"`
	Logs    []Wood          `json:"logs,omitempty"`
	Spare   *Wood           `json:"spare,omitempty"`
	Offcut  Wood            `json:"offcut,omitempty"`
	ByShelf map[string]Wood `json:"byShelf,omitempty"`
	// +default={"log": "given"}
	Door *Door `json:"door,omitempty"`
	// +default=[{"hinges": 4}, {}]
	Doors  []Door          `json:"doors,omitempty"`
	ByName map[string]Door `json:"byName,omitempty"`
	Flues  []shared.Flue   `json:"flues,omitempty"`
	Oven   *Oven           `json:"oven,omitempty"`
	Pipe   *Pipe           `json:"pipe,omitempty"`
	Log    string          `json:"log,omitempty"`
}

type Door struct {
	// +default=2
	Hinges *int64 `json:"hinges,omitempty"`
	Log    string `json:"log,omitempty"`
}

type Oven struct {
	Door Door `json:"door"`
}

type Pipe struct {
	// +default=1.5
	Length   float64 `json:"length,omitempty"`
	Branches []Pipe  `json:"branches,omitempty"`
}
