// +k8s:deepcopy-gen=package
// +groupName=library.example.com

// Package v1 has the types of the library API.
package v1
