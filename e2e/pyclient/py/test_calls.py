"""The calls, against a server whose CRDs are newer than the models."""

from fixtures import ServerTest, names, vm
from gen.client import AlreadyExistsError, ConflictError, InvalidError, NotFoundError
from gen.example_com import v2
from gen.example_com.v1 import Vm, VmSpec, VmStatus, Zone


class Calls(ServerTest):
    def test_create_get_replace_delete(self):
        created = self.vms.create(vm("a", diskSize=2**63 - 1))
        self.assertIsInstance(created, Vm)
        self.assertEqual((created.spec.power, created.spec.disk_size), ("Running", 2**63 - 1))
        self.assertEqual(self.vms.get("a"), created)
        with self.assertRaises(AlreadyExistsError):
            self.vms.create(vm("a"))

        created.spec.cpu = 2
        self.assertEqual(self.vms.replace(created).spec.cpu, 2)
        with self.assertRaises(ConflictError):
            self.vms.replace(created)
        with self.assertRaises(ConflictError):
            self.vms.delete("a", resource_version=created.metadata.resource_version)
        with self.assertRaises(ConflictError):
            self.vms.delete("a", uid="another")
        self.vms.delete("a", uid=created.metadata.uid, propagation_policy="Background", grace_period_seconds=0)
        with self.assertRaisesRegex(NotFoundError, '"a" not found$'):
            self.vms.get("a")

    def test_scopes(self):
        self.vms.create(vm("a"))
        self.everywhere.create(vm("b", namespace="team-b"))
        self.assertEqual(names(self.vms.list()), ["a"])
        self.assertEqual(names(self.everywhere.list()), ["a", "b"])
        for obj in self.everywhere.list():
            obj.spec.cpu = 5
            self.assertEqual(self.everywhere.replace(obj).spec.cpu, 5)
        self.zones.create(Zone.from_manifest({"metadata": {"name": "z"}}))
        self.assertIsNone(self.zones.get("z").metadata.namespace)

        for message, call in [
            ("is namespaced", lambda: self.everywhere.get("a")),
            ("is namespaced", lambda: self.everywhere.create(vm("c"))),
            ("is in namespace 'team-b'", lambda: self.vms.create(vm("c", namespace="team-b"))),
            ("cluster-scoped", lambda: self.client.resource(Zone, namespace="team-a")),
            ("kind is 'Vm'", lambda: self.zones.create(vm("c"))),
        ]:
            with self.assertRaisesRegex(ValueError, message):
                call()

    def test_selectors_and_pages(self):
        for name in "abcde":
            self.vms.create(vm(name, labels={"example.com/tier": "db" if name == "c" else "web"}))
        self.assertEqual([names(page) for page in self.vms.pages(page_size=2)], [["a", "b"], ["c", "d"], ["e"]])
        self.assertEqual(names(self.vms.list(label_selector="example.com/tier in (web, x)", page_size=1)), list("abde"))
        self.assertEqual(names(self.vms.list(field_selector="metadata.name=c")), ["c"])
        self.assertEqual(self.vms.list(label_selector="absent"), [])

    def test_patches(self):
        self.vms.create(vm("a", note="n"))
        self.assertEqual(self.vms.patch("a", {"spec": {"note": None, "cpu": 2}}).spec.to_manifest(), {"cpu": 2, "power": "Running"})
        self.assertEqual(self.vms.patch("a", {"spec": VmSpec(cpu=3, disk_size=4)}).spec.disk_size, 4)
        steps = [{"op": "test", "path": "/spec/cpu", "value": 3}, {"op": "move", "from": "/spec/diskSize", "path": "/spec/cpu"}]
        self.assertEqual(self.vms.json_patch("a", steps).spec.cpu, 4)
        with self.assertRaises(InvalidError):
            self.vms.json_patch("a", steps)
        self.assertEqual(self.vms.patch("a", {}), self.vms.json_patch("a", []))
        with self.assertRaisesRegex(InvalidError, 'unknown field "spec.disk_size"'):
            self.vms.patch("a", {"spec": {"disk_size": 1}})

    def test_apply(self):
        self.vms.apply(vm("a", note="n"), field_manager="one")
        partial = {"metadata": {"name": "a"}, "spec": {"note": "mine"}}
        with self.assertRaisesRegex(ConflictError, "force=True") as caught:
            self.vms.apply(partial, field_manager="two")
        self.assertEqual([cause.field for cause in caught.exception.causes], [".spec.note"])
        taken = self.vms.apply(partial, field_manager="two", force=True)
        self.assertEqual((taken.spec.cpu, taken.spec.note), (1, "mine"))
        self.assertEqual({entry.manager for entry in taken.metadata.managed_fields}, {"one", "two"})
        self.assertIsNone(self.vms.apply({"metadata": {"name": "a"}}, field_manager="two").spec.note)

    def test_any_text_survives(self):
        text = 'é 😀 \x00\x7f\x85\u2028\ufeff\uffff "\\/\n'
        self.assertEqual(self.vms.apply(vm("a", note=text), field_manager="one").spec.note, text)
        self.assertEqual(self.vms.create(vm("b", note=text)).spec.note, text)

    def test_dry_run_changes_nothing(self):
        before = self.vms.create(vm("a"))
        changed = self.vms.get("a")
        changed.spec.cpu = 9
        for answer in [
            self.vms.create(vm("b", cpu=9), dry_run=True),
            self.vms.replace(changed, dry_run=True),
            self.vms.patch("a", {"spec": {"cpu": 9}}, dry_run=True),
            self.vms.json_patch("a", [{"op": "replace", "path": "/spec/cpu", "value": 9}], dry_run=True),
            self.vms.apply(vm("a", cpu=9), field_manager="one", force=True, dry_run=True),
        ]:
            self.assertEqual(answer.spec.cpu, 9)
        self.vms.status.patch("a", {"status": {"phase": "Up"}}, dry_run=True)
        self.vms.delete("a", dry_run=True)
        self.assertEqual(self.vms.list(), [before])

    def test_status(self):
        obj = self.vms.create(vm("a"))
        obj.status = VmStatus(phase="1")
        self.assertEqual(self.vms.status.replace(obj).status.phase, "1")
        self.assertEqual(self.vms.status.patch("a", {"status": {"phase": "2"}}).status.phase, "2")
        self.vms.status.apply({"metadata": {"name": "a"}, "status": {"phase": "3"}}, field_manager="one", force=True)
        self.assertEqual(self.vms.status.get("a").status.phase, "3")
        for call in [
            lambda: self.vms.patch("a", {"status": {"phase": "4"}}),
            lambda: self.vms.json_patch("a", [{"op": "remove", "path": "/status/phase"}]),
            lambda: self.vms.status.patch("a", {"spec": {"cpu": 4}}),
        ]:
            with self.assertRaisesRegex(ValueError, "the server ignores"):
                call()

        with self.assertRaisesRegex(AttributeError, "Zone has no status subresource"):
            self.zones.status.get("z")
        self.zones.apply({"metadata": {"name": "z"}}, field_manager="one")
        self.assertEqual(self.zones.patch("z", {"status": "Up"}).status, "Up")

    def test_replace_keeps_what_a_newer_server_has(self):
        newer = {"cpu": 0, "power": "Paused", "gpu": {"modelName": "x"}}
        self.vms.apply({"metadata": {"name": "a"}, "spec": newer}, field_manager="one")
        obj = self.vms.get("a")
        obj.spec.note = "n"
        self.assertEqual(self.vms.replace(obj).spec.to_manifest(), {**newer, "note": "n"})

    def test_names_reach_no_other_path(self):
        self.vms.create(vm("a"))
        for name in ["", None, ".", "..", "a/status", "../zones", "%61"]:
            for call in [self.vms.get, self.vms.delete, self.vms.status.get, lambda n: self.vms.apply({"metadata": {"name": n}}, field_manager="m")]:
                with self.subTest(name), self.assertRaisesRegex(ValueError, "name"):
                    call(name)
            if name is not None:
                with self.subTest(name), self.assertRaisesRegex(ValueError, "namespace"):
                    self.client.resource(Vm, namespace=name)
        for name in ["a?x=1", "a#x", "a "]:
            with self.subTest(name), self.assertRaises(NotFoundError):
                self.vms.delete(name)
        self.assertEqual(names(self.vms.list()), ["a"])

    def test_errors(self):
        with self.assertRaisesRegex(InvalidError, "^POST /apis/example.com/v1/namespaces/team-a/vms: 422 Invalid: .*unlucky") as caught:
            self.vms.create(vm("a", cpu=13))
        self.assertEqual((caught.exception.code, caught.exception.causes[0].field), (422, "spec.cpu"))
        with self.assertRaisesRegex(NotFoundError, "is this version served"):
            self.client.resource(v2.Zone).list()
