"""Watches, against a server."""

import threading
from unittest import mock

from fixtures import ServerTest, vm
from gen.client import ExpiredError
from gen.example_com.v1 import Vm


def take(events, count):
    return [(event.type, event.object.metadata.name) for _, event in zip(range(count), events, strict=False)]


class Watches(ServerTest):
    def test_existing_objects_then_changes(self):
        self.vms.create(vm("a"))
        with self.everywhere.watch(timeout=60) as watch:
            events = iter(watch)
            self.assertEqual(take(events, 1), [("ADDED", "a")])
            self.everywhere.create(vm("b", namespace="team-b"))
            self.vms.patch("a", {"spec": {"power": "Paused"}})
            self.vms.delete("a")
            self.assertEqual(take(events, 2), [("ADDED", "b"), ("MODIFIED", "a")])
            last = next(events)
            self.assertIsInstance(last.object, Vm)
            self.assertEqual((last.type, last.object.spec.power), ("DELETED", "Paused"))
            self.assertEqual(watch.resource_version, last.object.metadata.resource_version)
        self.assertEqual(list(events), [])

    def test_resumes_when_the_server_ends_the_connection(self):
        since = self.vms.list().resource_version
        self.vms.create(vm("a", labels={"x": "y"}))
        self.vms.create(vm("other"))
        later = threading.Timer(1.5, self.vms.create, [vm("b", labels={"x": "y"})])
        self.addCleanup(later.join)
        later.start()
        with mock.patch("gen._client_watch._CONNECTION_SECONDS", 1):
            self.assertEqual(take(self.vms.watch(label_selector="x=y", resource_version=since, timeout=60), 2), [("ADDED", "a"), ("ADDED", "b")])

    def test_a_version_that_is_too_old(self):
        with self.assertRaisesRegex(ExpiredError, "too old resource version"):
            list(self.vms.watch(resource_version="1", timeout=60))

    def test_timeout_ends_it(self):
        self.assertEqual(list(self.vms.watch(timeout=0.5)), [])

    def test_another_thread_closes_it(self):
        watch = self.vms.watch()
        reader = threading.Thread(target=list, args=[watch], daemon=True)
        reader.start()
        reader.join(0.5)
        self.assertTrue(reader.is_alive())
        watch.close()
        reader.join(30)
        self.assertFalse(reader.is_alive())
