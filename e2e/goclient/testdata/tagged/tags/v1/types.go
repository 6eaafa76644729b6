package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/scratch/tagged/shared"
)

// +genclient
// +genclient:method=GetScale,verb=get,subresource=scale,result=k8s.io/api/autoscaling/v1.Scale
// +genclient:method=UpdateScale,verb=update,subresource=scale,input=k8s.io/api/autoscaling/v1.Scale,result=k8s.io/api/autoscaling/v1.Scale
// +genclient:method=Fetch,verb=get
// +genclient:method=ListAll,verb=list
// +genclient:method=CreateReview,verb=create,subresource=review,input=Review,result=Review
// +genclient:method=Replace,verb=update
// +genclient:method=Mend,verb=patch
// +genclient:method=Declare,verb=apply
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// HTTPProxy is a kind.
type HTTPProxy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec"`
	Status Status `json:"status"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type HTTPProxyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []HTTPProxy `json:"items"`
}

// +genclient
// +genclient:nonNamespaced
// +genclient:noStatus
// +resourceName=gizmen
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// Gizmo is a kind.
type Gizmo struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Status Status `json:"status"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type GizmoList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Gizmo `json:"items"`
}

// +genclient
// +genclient:readonly
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// Report is a kind.
type Report struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Status Status `json:"status"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type ReportList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Report `json:"items"`
}

// +genclient
// +genclient:skipVerbs=delete,deleteCollection,watch
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// Ledger is a kind.
type Ledger struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type LedgerList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Ledger `json:"items"`
}

// +genclient
// +genclient:onlyVerbs=create
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// Review is a kind.
type Review struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Status Status `json:"status"`
}

// +genclient
// +genclient:noVerbs
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// Eviction is a kind.
type Eviction struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

type Spec struct {
	Base   `json:",inline"`
	Limits `json:"limits"`

	Pointers  []*Part                `json:"pointers"`
	Named     Parts                  `json:"named"`
	ByName    map[string]Part        `json:"byName"`
	Grouped   map[string][]Part      `json:"grouped"`
	Bytes     []byte                 `json:"bytes"`
	Words     *[]string              `json:"words"`
	Optional  *[]Part                `json:"optional"`
	Spare     Spare                  `json:"spare"`
	Alias     Alias                  `json:"alias"`
	Empty     *Empty                 `json:"empty"`
	Rows      [][]Part               `json:"rows"`
	Resources corev1.ResourceList    `json:"resources"`
	Secret    corev1.SecretReference `json:"secret"`
	Selector  metav1.LabelSelector   `json:"selector"`
	Raw       runtime.RawExtension   `json:"raw"`
	Timeout   *metav1.Duration       `json:"timeout"`
	Owner     shared.Owner           `json:"owner"`
	Hidden    string                 `json:"-"`
}

type Base struct {
	Parts []Part `json:"parts"`
}

type Limits struct {
	Most int32 `json:"most"`
}

type Part struct {
	Name string `json:"name"`
}

type (
	Parts []Part
	Spare Part
	Alias = Part
	Empty struct{}
)

type Status struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
