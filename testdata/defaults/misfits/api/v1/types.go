// +k8s:defaulter-gen=TypeMeta
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

const Many = 300

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type Tap struct {
	metav1.TypeMeta `json:",inline"`
	// +kubebuilder:default=many
	Turns int32 `json:"turns,omitempty"`
	// +default=ref(Many)
	Drips *int8 `json:"drips,omitempty"`
	// +default=ref(Few)
	Leaks int `json:"leaks,omitempty"`
	// +kubebuilder:default="1 day"
	Wait *metav1.Duration `json:"wait,omitempty"`
	// +default={"nxet": {}}
	Hose *Hose `json:"hose,omitempty"`
}

type Hose struct {
	// +kubebuilder:default={}
	Next *Hose `json:"next,omitempty"`
}
