"""Read by the type checkers, and never run."""

from typing import Literal, assert_type

from gen import KINDS, Resource, parse
from gen.example_com.v1 import Vm, VmDisk, VmSpec
from gen.meta import ObjectMeta

spec = VmSpec(image="debian", size="Large", cpu_count=4, port="http", share=1, disks=[VmDisk(name="a")])
vm = Vm(metadata=ObjectMeta(name="a"), spec=spec)
vm.spec.note = None
vm.spec.port = 80
assert_type(vm.spec.image, str)
assert_type(Vm.from_manifest(vm.to_manifest(), lenient=True), Vm)
assert_type(parse(vm.to_manifest()), Resource)
assert_type(KINDS["example.com/v1", "Vm"].plural, str)
size: Literal["Small", "Large"] | None = vm.spec.size

VmSpec(image="debian", cpu_cuont=4)  # wrong
VmSpec(image="debian", size="Huge")  # wrong
VmSpec(image="debian", cpu_count="4")  # wrong
VmSpec(image="debian", port=1.5)  # wrong
VmSpec(image="debian", disks=[VmDisk(name="a", bus="usb")])  # wrong
VmSpec()  # wrong
Vm(metadata=vm.metadata, spec=spec, kind="Pod")  # wrong
vm.spec.size = "Huge"  # wrong
print(vm.spec.imgae)  # wrong
