// Package shared has types that are no API version.
// +k8s:deepcopy-gen=package
package shared

type Owner struct {
	Team string `json:"team"`
}
