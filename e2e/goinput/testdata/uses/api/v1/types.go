// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Boat struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Oars int32 `json:"oars"`
}

type Fleet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec FleetSpec `json:"spec"`
}

type FleetSpec struct {
	Boats []Boat `json:"boats,omitempty"`
	Flag  *Flag  `json:"flag,omitempty"`
	// +kubebuilder:pruning:PreserveUnknownFields
	OpenFlag *Flag `json:"openFlag,omitempty"`
	// +kubebuilder:pruning:PreserveUnknownFields
	OpenDrives []Drive `json:"openDrives,omitempty"`
	Drive      *Drive  `json:"drive,omitempty"`
	Cargo      *Cargo  `json:"cargo,omitempty"`
}

type Flag struct {
	Colour string `json:"colour"`
}

// +kubebuilder:validation:ExactlyOneOf=sail;engine
type Drive struct {
	Sail   *string `json:"sail,omitempty"`
	Engine *string `json:"engine,omitempty"`
}

// +kubebuilder:validation:AtMostOneOf=fish;salt
type Cargo struct {
	Fish *int32 `json:"fish,omitempty"`
	Salt *int32 `json:"salt,omitempty"`
}
