// +groupname=example.com
// +k8s:openapi-gen=true
// +k8s:defaulter-gen=TypeMeta
package v1

// +kubebuilder:scaffold:imports

// +kubebuilder:validation:Required
// +kubebuilder:subresource:status
// +genclient:nonNamespace
// +kubebuilder:resourse:scope=Cluster
type Spec struct {
	// +optinal
	// +kubebuilder:validation:Default=3
	// +kubebuilder:printcolumn:name=A,type=string,JSONPath=.a
	// +kubebuilder:nothing:like:it
	// +kubebuidler:validation:Minimum=1
	A int `json:"a"` // +optional

	// +kubebuilder:validation:Enum=x
	// +patchStrategy=merge
	// +k8s:minLength=1
	// +featureGate=Thing
	// +kubebuilder:validation:XValidation:rule="self != '”'"
	B Letter `json:"b"`

	// +kubebuilder:validation:MaxLength 3
	C string `json:"c"`

	// +kubebuilder:validation:MaxLength=3
}

// +kubebuilder:validation:MaxLength=1

// A comment between.

// +enum
// +kubebuilder:validation:Enum=x;y
type Letter string

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get
func Reconcile() {
	// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=list
}

// +kubebuilder:rback:groups=apps,resources=deployments,verbs=get
