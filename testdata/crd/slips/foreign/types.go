// +groupName=example.com
package v1

import (
	"image"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Loom struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Started *time.Time    `json:"started"`
	Knots   []image.Point `json:"knots"`
}
