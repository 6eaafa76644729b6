// +groupName=example.com
// +versionName=v1
package api

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Route struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              RouteSpec `json:"spec"`
}

type RouteSpec struct {
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.exists_one(b, a == b))"
	Hosts []string `json:"hosts"`
	// +kubebuilder:validation:XValidation:rule="self.matches('^/[a-z/]*$')"
	Path string `json:"path"`
	// +kubebuilder:validation:XValidation:rule="self > 0",messageExpression="string(self) + ' is no port'"
	Port int64 `json:"port"`
}
