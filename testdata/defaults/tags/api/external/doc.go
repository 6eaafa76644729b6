// +k8s:defaulter-gen=TypeMeta
// +k8s:defaulter-gen-input=example.com/case/api/v1

package external
