"""The core group, with models from the server's OpenAPI document."""

import unittest

from gen.client import Client
from gen.core.v1 import ConfigMap, Namespace


class Core(unittest.TestCase):
    def test_namespaced(self):
        maps = Client.from_kubeconfig().resource(ConfigMap, namespace="team-b")
        maps.apply({"metadata": {"name": "c"}, "data": {"a": "1"}}, field_manager="test")
        items = maps.list(field_selector="metadata.name=c")
        self.assertEqual(items, [maps.get("c")])
        items[0].data["b"] = "2"
        maps.replace(items[0])
        maps.delete("c")
        with maps.watch(field_selector="metadata.name=c", resource_version=items.resource_version, timeout=60) as watch:
            seen = [(event.type, event.object.data) for _, event in zip(range(2), watch, strict=False)]
        self.assertEqual(seen, [("MODIFIED", {"a": "1", "b": "2"}), ("DELETED", {"a": "1", "b": "2"})])

    def test_cluster_scoped(self):
        namespaces = Client.from_kubeconfig().resource(Namespace)
        namespaces.create(Namespace.from_manifest({"metadata": {"name": "made"}}))
        self.assertEqual(namespaces.status.get("made").status.phase, "Active")
