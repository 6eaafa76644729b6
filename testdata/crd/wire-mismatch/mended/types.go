// +groupName=example.com
package v1

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Meter struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=string
	Count int64 `json:"count,string"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=string
	On *bool `json:"on,omitempty,string"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=string
	Level Level `json:"level,string"`
	// The option quotes a string twice.
	// +kubebuilder:validation:Enum=kWh;MJ
	// +kubebuilder:default=MJ
	Unit string `json:"unit,string"`
	// The option does nothing to a list.
	Marks []int32 `json:"marks,string"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:XIntOrString
	Limit Int64OrString `json:"limit"`
	Rate  Amount        `json:"rate"`
}

type Level int32

type Int64OrString struct {
	Number int64  `json:"number"`
	Text   string `json:"text"`
}

func (v Int64OrString) MarshalJSON() ([]byte, error) {
	if v.Text == "" {
		return json.Marshal(v.Number)
	}
	return json.Marshal(v.Text)
}

func (Int64OrString) OpenAPISchemaType() []string { return []string{"string"} }

func (Int64OrString) OpenAPISchemaFormat() string { return "int64-or-string" }

// +kubebuilder:validation:Type=number
type Amount struct {
	Digits []byte `json:"digits"`
}

func (a Amount) MarshalJSON() ([]byte, error) { return a.Digits, nil }

func (Amount) OpenAPISchemaType() []string { return []string{"number"} }
