// +k8s:defaulter-gen=TypeMeta
// +k8s:deepcopy-gen=package

package v1
