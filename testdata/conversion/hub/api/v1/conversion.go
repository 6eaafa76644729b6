package v1

import (
	"strconv"

	"k8s.io/apimachinery/pkg/conversion"

	v2 "example.com/case/api/v2"
)

func Convert_v2_Network_To_v1_Network(in *v2.Network, out *Network, s conversion.Scope) error {
	out.Port = strconv.Itoa(in.Port)
	return autoConvert_v2_Network_To_v1_Network(in, out, s)
}

func Convert_v1_Network_To_v2_Network(in *Network, out *v2.Network, s conversion.Scope) error {
	out.Port, _ = strconv.Atoi(in.Port)
	return autoConvert_v1_Network_To_v2_Network(in, out, s)
}

// hub stands in for controller-runtime's, which this module lacks.
type hub interface{ Hub() }

func (src *Disk) ConvertTo(to hub) error {
	dst := to.(*v2.Disk)
	dst.ObjectMeta, dst.Spec.Megabytes = src.ObjectMeta, src.Spec.Gigabytes*1024
	return nil
}

func (dst *Disk) ConvertFrom(from hub) error {
	src := from.(*v2.Disk)
	dst.ObjectMeta, dst.Spec.Gigabytes = src.ObjectMeta, src.Spec.Megabytes/1024
	return nil
}
