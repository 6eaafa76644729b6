//go:build requirements

// Package e2e compiles and runs what crd2x generates. These imports keep in go.mod what the tests' scratch modules need.
package e2e

import (
	_ "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	_ "sigs.k8s.io/cluster-api/api/core/v1beta2"
	_ "sigs.k8s.io/controller-runtime"
	_ "sigs.k8s.io/gateway-api/apis/v1"
)
