"""For the type checkers only. Each ignore marks an error that they must find."""

from typing import Literal, assert_type

from gen.client import Client
from gen.example_com.v1 import Vm, Zone


def check(client: Client, vm: Vm, zone: Zone) -> None:
    vms = client.resource(Vm, namespace="a")
    assert_type(vms.get("a"), Vm)
    assert_type(vms.create(vm), Vm)
    assert_type(vms.list()[0], Vm)
    assert_type(next(vms.pages())[0], Vm)
    assert_type(vms.apply({"metadata": {"name": "a"}}, field_manager="m"), Vm)
    assert_type(vms.json_patch("a", [{"op": "copy", "from": "/a", "path": "/b"}]), Vm)
    assert_type(vms.status.replace(vm), Vm)
    assert_type(client.resource(Zone).patch("z", {}), Zone)
    for event in vms.watch():
        assert_type(event.object, Vm)
        assert_type(event.type, Literal["ADDED", "MODIFIED", "DELETED"])

    vms.create(zone)  # type: ignore[arg-type]
    vms.apply(vm)  # type: ignore[call-arg]
    vms.json_patch("a", [{"op": "set", "path": "/a"}])  # type: ignore[typeddict-item]
    client.resource(Zone).status.get("z")  # type: ignore[type-var]
