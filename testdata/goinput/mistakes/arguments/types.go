package arguments

// +kubebuilder:object:generate:false
// +kubebuilder:object:root: false
// +kubebuilder:resource scope=Cluster
// +genclient:nonNamespaced:false
type Spec struct {
	// +kubebuilder:validation:Required:false
	// +kubebuilder:validation:Minimun:1
	A int32 `json:"a"`
	// +optional - some text
	B int32 `json:"b"`
	// +kubebuilder:validation:Required:true
	C int32 `json:"c"`
}
