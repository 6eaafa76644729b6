// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +genclient
// +genclient:onlyVerbs=get,lsit
// +genclient:method=Stream,verb=watch
// +genclient:method=Peek,verb=get,input=Methods
// +genclient:method=Lost,verb=get,result=Missing
// +genclient:method=Odd,verb=get,colour=red
type Methods struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

// +genclient
// +kubebuilder:resource:scope=Cluster
type Person struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

// +genclient
// +genclient:noVerbs
type Bare struct {
	Name string `json:"name"`
}
