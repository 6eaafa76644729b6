// +k8s:deepcopy-gen=package
// +groupName=tags.example.com
// +groupGoName=Tagged

// Package v1 has every tag of code-generator and many shapes of field, and no scheme registration.
package v1
