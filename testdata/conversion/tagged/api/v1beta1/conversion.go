package v1beta1

import (
	"strconv"

	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"

	v2 "example.com/case/api/v2"
)

var (
	localSchemeBuilder runtime.SchemeBuilder
	AddToScheme        = localSchemeBuilder.AddToScheme
)

func Convert_v1beta1_VmSpec_To_v2_VmSpec(in *VmSpec, out *v2.VmSpec, s conversion.Scope) error {
	if err := autoConvert_v1beta1_VmSpec_To_v2_VmSpec(in, out, s); err != nil {
		return err
	}
	out.Cores++
	return nil
}

func Convert_int_To_string(in *int, out *string, _ conversion.Scope) error {
	*out = strconv.Itoa(*in)
	return nil
}

func Convert_string_To_int(in *string, out *int, _ conversion.Scope) error {
	*out = len(*in)
	return nil
}

func Convert_v1beta1_Disk_To_v2_Disk(in *Disk, out *v2.Disk, s conversion.Scope) error {
	out.SizeMiB = int64(in.SizeGiB) << 10
	return autoConvert_v1beta1_Disk_To_v2_Disk(in, out, s)
}

func Convert_v2_Disk_To_v1beta1_Disk(in *v2.Disk, out *Disk, s conversion.Scope) error {
	out.SizeGiB = int32(in.SizeMiB >> 10)
	return autoConvert_v2_Disk_To_v1beta1_Disk(in, out, s)
}

// +k8s:conversion-fn=drop
func Convert_v1beta1_Secret_To_v2_Secret(in *Secret, out *v2.Secret, _ conversion.Scope) error {
	out.Sealed = in.Plain
	return nil
}

func Convert_v2_Secret_To_v1beta1_Secret(in *v2.Secret, out *Secret, _ conversion.Scope) error {
	out.Plain = in.Sealed
	return nil
}

// +k8s:conversion-fn=copy-only
func Convert_v1beta1_Base_To_v2_Base(in *Base, out *v2.Base, _ conversion.Scope) error {
	out.Zone = in.Zone
	return nil
}
