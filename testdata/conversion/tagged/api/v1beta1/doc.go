// +k8s:conversion-gen=example.com/case/api/v2

// Package v1beta1 is the older version.
package v1beta1
