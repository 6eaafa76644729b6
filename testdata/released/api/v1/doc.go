// Package v1 describes a mill.
// +groupName=mill.example.com
// +kubebuilder:object:generate=true
package v1

// +kubebuilder:rbac:groups=mill.example.com,resources=mills,verbs=get;list;watch
// +kubebuilder:webhook:name=mill.example.com,path=/check,mutating=false,failurePolicy=fail,sideEffects=None,groups=mill.example.com,resources=mills,verbs=create,versions=v1,admissionReviewVersions=v1
