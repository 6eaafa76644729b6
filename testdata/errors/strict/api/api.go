// Package api has one slip that loading finds, and one that the target finds.
package api

// +kubebuilder:rback:groups=apps,resources=deployments,verbs=get
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=wacth
