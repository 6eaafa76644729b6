// +groupName=example.com
package v1

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Meter struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Count int64 `json:"count,string"`
	On    *bool `json:"on,omitempty,string"`
	Level Level `json:"level,string"`
	// The option does nothing to a list.
	Marks  []int32       `json:"marks,string"`
	Limit  Int64OrString `json:"limit"`
	Rate   Amount        `json:"rate"`
	Labels Labels        `json:"labels"`
	Extra  Raw           `json:"extra"`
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

type Amount struct {
	Digits []byte `json:"digits"`
}

func (a Amount) MarshalJSON() ([]byte, error) { return a.Digits, nil }

func (Amount) OpenAPISchemaType() []string { return []string{"number"} }

type Labels struct {
	Text []byte `json:"text"`
}

func (l Labels) MarshalJSON() ([]byte, error) { return l.Text, nil }

func (Labels) OpenAPISchemaType() []string { return []string{"object"} }

type Raw struct {
	Text []byte `json:"text"`
}

func (r Raw) MarshalJSON() ([]byte, error) { return r.Text, nil }
