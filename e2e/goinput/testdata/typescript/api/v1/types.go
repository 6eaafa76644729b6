// Package v1 is the bakery API.
// +groupName=bakery.example.com
package v1

import (
	"encoding/json"
	"net"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"crdtest/shared"
)

// +genclient
// +genclient:nonNamespaced
// +resourceName=loaves
// +kubebuilder:subresource:status
type Loaf struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Recipe     `json:"spec"`
	Status LoafStatus `json:"status,omitzero"`
}

type Recipe struct {
	shared.Common `json:",inline"`

	Flour    Flour                `json:"flour"`
	Heat     Heat                 `json:"heat"`
	Size     Size                 `json:"size"`
	Rest     Rest                 `json:"rest"`
	Steps    Steps                `json:"steps"`
	Oven     net.IP               `json:"oven"`
	Started  metav1.Time          `json:"started"`
	Ended    *time.Time           `json:"ended,omitempty"`
	Weight   resource.Quantity    `json:"weight"`
	Port     intstr.IntOrString   `json:"port"`
	Extra    apiextensionsv1.JSON `json:"extra"`
	UID      types.UID            `json:"uid"`
	Water    float64              `json:"water"`
	Batch    int64                `json:"batch,string"`
	Photo    []byte               `json:"photo"`
	Anything any                  `json:"anything"`
	Secret   string               `json:"secret,omitempty"`
	Untagged bool
	Ignored  chan int `json:"-"`
	private  int

	Shelf struct {
		// +optional
		Row int `json:"row"`
	} `json:"shelf"`

	Limits *corev1.ResourceRequirements `json:"limits,omitempty"`
}

type LoafStatus struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// Flour has constants and no enum marker.
type Flour string

const (
	// Rye is dark.
	Rye   Flour = "rye"
	Wheat Flour = "wheat" // Wheat is light.
)

type Heat int

func (h Heat) String() string               { return strconv.Itoa(int(h)) + "C" }
func (h Heat) MarshalJSON() ([]byte, error) { return json.Marshal(h.String()) }

// +kubebuilder:validation:Type=string
type Size struct{ w, h int }

func (s Size) MarshalJSON() ([]byte, error) {
	text := strconv.Itoa(s.w) + "x" + strconv.Itoa(s.h)
	return json.Marshal(text)
}

type Rest struct{ metav1.Duration }

type Steps struct{ list []string }

func (s Steps) MarshalJSON() ([]byte, error) {
	if s.list == nil {
		return []byte("[]"), nil
	}
	return json.Marshal(s.list)
}
