// +k8s:conversion-gen=example.com/case/core
// +k8s:conversion-gen-external-types=example.com/case/types/v1

package v1

import "k8s.io/apimachinery/pkg/runtime"

var (
	localSchemeBuilder runtime.SchemeBuilder
	AddToScheme        = localSchemeBuilder.AddToScheme
)
