package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WidgetSpec   `json:"spec,omitzero"`
	Status WidgetStatus `json:"status,omitzero"`
}

type WidgetSpec struct {
	Replicas int32 `json:"replicas,omitempty"`
	// +listType=map
	// +listMapKey=name
	// +listMapKey=color
	Parts []WidgetPart `json:"parts,omitempty"`
}

type WidgetPart struct {
	Name string `json:"name"`
	// +kubebuilder:default=red
	Color string `json:"color,omitempty"`
}

type WidgetStatus struct {
	Replicas int32 `json:"replicas,omitempty"`
}

// +kubebuilder:object:root=true
type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Widget `json:"items"`
}

// +kubebuilder:object:root=true
// +kubebuilder:resource:path=cacti,scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas
type Cactus struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   CactusSpec   `json:"spec,omitzero"`
	Status CactusStatus `json:"status,omitzero"`
}

type CactusSpec struct {
	Replicas int32 `json:"replicas,omitempty"`
}

type CactusStatus struct {
	Replicas int32 `json:"replicas,omitempty"`
}

// +kubebuilder:object:root=true
type CactusList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Cactus `json:"items"`
}
