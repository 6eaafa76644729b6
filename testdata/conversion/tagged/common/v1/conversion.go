package v1

import (
	"k8s.io/apimachinery/pkg/conversion"

	v2 "example.com/case/common/v2"
)

func Convert_v1_Address_To_v2_Address(in *Address, out *v2.Address, _ conversion.Scope) error {
	out.Host = in.Host + "."
	return nil
}

func Convert_v2_Address_To_v1_Address(in *v2.Address, out *Address, _ conversion.Scope) error {
	out.Host = "." + in.Host
	return nil
}
