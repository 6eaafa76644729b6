// +k8s:conversion-gen=example.com/case/api/v2
package v1

import (
	"k8s.io/apimachinery/pkg/runtime"

	v2 "example.com/case/api/v2"
)

var (
	localSchemeBuilder runtime.SchemeBuilder
	AddToScheme        = localSchemeBuilder.AddToScheme
)

type Vm struct {
	Name   string
	Cores  string
	Gone   bool
	Drives []Drive
	Zones  []string
	Mode   v2.Mode
	hidden int
}

// Drive is called Disk in v2.
type Drive struct {
	Name string
	Size int32
}

// +k8s:conversion-gen:explicit-from=net/url.Values
type Options struct {
	Name  string  `json:"name"`
	Ratio float64 `json:"ratio"`
}
