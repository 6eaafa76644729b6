import unittest

from gen.client import Client
from gen.example_com.v1 import Vm, Zone


def vm(name, *, namespace=None, labels=None, **spec):
    metadata = {"name": name, "labels": labels or {}} | ({"namespace": namespace} if namespace else {})
    return Vm.from_manifest({"metadata": metadata, "spec": {"cpu": 1, **spec}})


def names(objects):
    return [obj.metadata.name for obj in objects]


class ServerTest(unittest.TestCase):
    """Each test starts with no objects."""

    def setUp(self):
        self.client = Client.from_kubeconfig()
        self.vms = self.client.resource(Vm, namespace="team-a")
        self.everywhere = self.client.resource(Vm)
        self.zones = self.client.resource(Zone)

    def tearDown(self):
        for model in Vm, Zone:
            for obj in self.client.resource(model).list():
                self.client.resource(model, namespace=obj.metadata.namespace).delete(obj.metadata.name)
