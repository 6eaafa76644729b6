"""What a user does with the models of vms.yaml."""

import copy
import datetime
import json
import pickle
import subprocess
import sys
import unittest
from pathlib import Path

import gen
from gen.example_com.v1 import Vm, VmBoot, VmDisk, VmDriver, VmSpec
from gen.meta import ObjectMeta
from pydantic import ValidationError


def manifest(**spec):
    return {"apiVersion": "example.com/v1", "kind": "Vm", "metadata": {"name": "a"}, "spec": {"image": "debian", **spec}}


class Case(unittest.TestCase):
    def assert_exact(self, got, want):
        self.assertEqual(json.dumps(got, sort_keys=True), json.dumps(want, sort_keys=True))

    def assert_comes_back(self, value, *, lenient=False):
        with self.subTest(value):
            self.assert_exact(gen.parse(copy.deepcopy(value), lenient=lenient).to_manifest(), value)


class Lossless(Case):
    def test_only_what_was_set_is_written_with_api_version_and_kind(self):
        vm = Vm(metadata=ObjectMeta(name="a"), spec=VmSpec(image="debian", disks=[VmDisk(name="a")]))
        self.assert_exact(vm.to_manifest(), manifest(disks=[{"name": "a"}]))

    def test_unset_null_and_default_stay_apart(self):
        for fields in [{}, {"note": None}, {"note": "none"}, {"size": "Small"}, {"tags": []}, {"tags": ["new"]}]:
            self.assert_comes_back(manifest(**fields))
            self.assert_exact(VmSpec(image="debian", **fields).to_manifest(), {"image": "debian", **fields})

    def test_changes_are_written(self):
        vm = gen.parse(manifest(disks=[]))
        vm.spec.cpu_count = 2
        vm.spec.note = None
        vm.spec.disks.append(VmDisk(name="b"))
        vm.metadata.labels = {"a": "b"}
        want = manifest(cpuCount=2, note=None, disks=[{"name": "b"}])
        self.assert_exact(vm.to_manifest(), {**want, "metadata": {"name": "a", "labels": {"a": "b"}}})

    def test_numbers(self):
        for number in [0, 2**53 + 1, 2**63 - 1, -(2**63)]:
            self.assert_comes_back(manifest(memoryBytes=number))
        for number in [1, 1.0, 0.1, 1e300, 2**53 + 1]:
            self.assert_comes_back(manifest(share=number))

    def test_int_or_string(self):
        for port in [80, "80", "http", "", 0]:
            self.assert_comes_back(manifest(port=port))

    def test_times_and_bytes(self):
        for time in ["2026-01-02T03:04:05Z", "2026-01-02T03:04:05+00:00", "2026-01-02T03:04:05.123456789-07:30", "2026-01-02T03:04:05.100Z"]:
            self.assert_comes_back(manifest(startAt=time, seed="/+8="))

    def test_preserved_fields(self):
        for value in [1, 1.0, "1", False, [], {}, [None, {"a": None, "snake_case": 2**63 - 1}]]:
            self.assert_comes_back(manifest(extra=value, driver={"logLevel": 1, "other": value}))
        for key in ["log_level", "model_config", "to_manifest", "_private", "__class__", "self", ""]:
            self.assert_comes_back(manifest(driver={key: "x"}))
            self.assert_comes_back(manifest(driver={"logLevel": 1, key: None}))
        self.assert_exact(VmDriver(log_level=1).to_manifest(), {"logLevel": 1})

    def test_metadata_from_a_server(self):
        entry = {"manager": "m", "operation": "Apply", "time": "2026-01-02T03:04:05Z", "fieldsType": "FieldsV1", "fieldsV1": {"f:spec": {".": {}}}}
        owner = {"apiVersion": "v1", "kind": "Pod", "name": "p", "uid": "2", "blockOwnerDeletion": True}
        stored = {"uid": "1", "resourceVersion": "7", "generation": 1, "managedFields": [entry], "ownerReferences": [owner]}
        for metadata in [stored, {"creationTimestamp": "2026-01-02T03:04:05Z"}, {"creationTimestamp": None}]:
            self.assert_comes_back({**manifest(), "metadata": {"name": "a", **metadata}})

    def test_a_model_in_a_tuple_writes_no_nulls(self):
        spec = VmSpec(image="a", extra=(VmDisk(name="a"),))
        self.assert_exact(spec.to_manifest()["extra"], [{"name": "a"}])

    def test_keys_that_yaml_reads_as_numbers(self):
        for lenient in [False, True]:
            vm = gen.parse(manifest(extra={80: "a", True: "b"}, driver={443: "c"}), lenient=lenient)
            self.assertEqual(vm.to_manifest(), manifest(extra={"80": "a", "true": "b"}, driver={"443": "c"}))

    def test_times_that_yaml_has_parsed_are_refused(self):
        time = datetime.datetime(2026, 1, 2, tzinfo=datetime.UTC)
        for path, fields in [("startAt", {"startAt": time}), ("extra.0", {"extra": [time]}), ("driver", {"driver": {time.date(): 1}})]:
            for lenient in [False, True]:
                with self.subTest(path), self.assertRaisesRegex(ValidationError, f"spec.{path}\n.*in quotes"):
                    gen.parse(manifest(**fields), lenient=lenient)

    def test_no_change_is_lost_in_silence(self):
        driver = VmDriver(log_level=1)
        with self.assertRaisesRegex(AttributeError, "log_level"):
            driver.logLevel = 2
        with self.assertRaises(TypeError):
            driver.unknown_fields["other"] = 1

    def test_copies(self):
        value = manifest(note=None, driver={"other": [1]})
        vm = gen.parse(value)
        for other in [copy.deepcopy(vm), vm.model_copy(deep=True), pickle.loads(pickle.dumps(vm))]:
            self.assertEqual(other, vm)
            self.assert_exact(other.to_manifest(), value)


class Validated(Case):
    def test_what_a_user_builds(self):
        for fields in [
            {"size": "Huge"},
            {"cpu_count": 0},
            {"cpu_count": 65},
            {"cpu_count": "2"},
            {"cpu_count": True},
            {"cpu_cuont": 2},
            {"image": ""},
            {"image": None},
            {"host_name": "A"},
            {"host_name": "a\n"},
            {"port": 1.5},
            {"memory_bytes": 2**63},
        ]:
            with self.subTest(fields), self.assertRaises(ValidationError):
                VmSpec(**{"image": "debian", **fields})

    def test_choice_of_fields(self):
        self.assert_exact(VmBoot(disk="a").to_manifest(), {"disk": "a"})
        for fields in [{}, {"disk": "a", "network": "b"}, {"disk": None}]:
            with self.subTest(fields), self.assertRaises(ValidationError):
                VmBoot(**fields)

    def test_assignment(self):
        spec = VmSpec(image="debian")
        for name, value in [("size", "Huge"), ("cpu_count", 0), ("cpu_cuont", 1)]:
            with self.subTest(name), self.assertRaises((ValueError, AttributeError)):
                setattr(spec, name, value)
        self.assert_exact(spec.to_manifest(), {"image": "debian"})

    def test_copy_with_an_update(self):
        spec = VmSpec(image="debian")
        for update in [{"size": "Huge"}, {"cpu_cuont": 1}, {"cpuCount": 1}]:
            with self.subTest(update), self.assertRaises((ValidationError, AttributeError)):
                spec.model_copy(update=update)
        self.assert_exact(spec.model_copy(update={"cpu_count": 2}).to_manifest(), {"image": "debian", "cpuCount": 2})
        self.assert_exact(spec.to_manifest(), {"image": "debian"})
        self.assertEqual(VmBoot(disk="a").model_copy(update={"network": "b", "disk": None}).network, "b")

    def test_a_python_name_is_no_key_of_a_manifest(self):
        with self.assertRaisesRegex(ValidationError, "cpu_count"):
            gen.parse(manifest(cpu_count=2))

    def test_misspelt_metadata(self):
        with self.assertRaisesRegex(ValidationError, "lables"):
            gen.parse({**manifest(), "metadata": {"name": "a", "lables": {}}})

    def test_another_kind(self):
        for change in [{"kind": "Pod"}, {"apiVersion": "example.com/v9"}]:
            for read in [gen.parse, Vm.from_manifest]:
                with self.subTest(change), self.assertRaisesRegex((ValueError, LookupError), next(iter(change.values()))):
                    read({**manifest(), **change})


class Lenient(Case):
    def test_what_a_newer_server_sends(self):
        for value in [
            manifest(gpuCount=1),
            manifest(cpuCount=2, cpu_count="another field"),
            manifest(disks=[{"name": "a", "bus": "nvme", "cache": {"mode": None}}]),
            manifest(size="Huge"),
            manifest(cpuCount=128),
            manifest(hostName="a-1"),
            manifest(boot={"firmware": "a"}),
            {**manifest(), "status": {"phase": "Paused", "since": 1}, "more": []},
            {**manifest(), "metadata": {"name": "a", "shard": 1}},
        ]:
            self.assert_comes_back(value, lenient=True)
            with self.subTest(value), self.assertRaises(ValidationError):
                gen.parse(value)

    def test_a_new_member_of_a_choice_can_be_passed_on(self):
        boot = gen.parse(manifest(boot={"firmware": "a"}), lenient=True).spec.boot
        self.assert_exact(VmSpec(image="a", boot=boot).to_manifest()["boot"], {"firmware": "a"})
        known = gen.parse(manifest(boot={"disk": "a"}), lenient=True).spec.boot
        with self.assertRaises(ValidationError):
            known.network = "b"

    def test_gives_models_that_can_be_changed(self):
        vm = Vm.from_manifest(manifest(size="Huge", gpuCount=1, disks=[{"name": "a", "cache": 1}]), lenient=True)
        self.assertIsInstance(vm.spec.disks[0], VmDisk)
        self.assertEqual(vm.spec.size, "Huge")
        vm.spec.cpu_count = 3
        self.assert_exact(vm.to_manifest(), manifest(size="Huge", gpuCount=1, cpuCount=3, disks=[{"name": "a", "cache": 1}]))


class Package(Case):
    def test_kinds(self):
        kind = gen.KINDS["example.com/v1", "Vm"]
        self.assertEqual((kind.model, kind.plural, kind.namespaced, list(kind.subresources)), (Vm, "vms", True, ["status"]))
        self.assertIs(type(gen.parse(manifest())), Vm)
        self.assertEqual(gen.KINDS["example.com/v1", "Cactus"].plural, "cacti")

    def test_is_marked_as_typed(self):
        self.assertTrue(Path(gen.__file__).with_name("py.typed").is_file())

    def test_only_the_version_in_use_is_loaded(self):
        for code, want in [
            ("import gen; [kind.plural for kind in gen.KINDS.values()]", []),
            ("import gen.example_com", []),
            ("from gen.example_com.v1beta1 import Ferry", ["gen.example_com.v1beta1"]),
            (f"import gen; gen.parse({manifest()})", ["gen.example_com.v1"]),
        ]:
            loaded = subprocess.check_output([sys.executable, "-c", code + "; import sys; print(*sys.modules)"], text=True).split()
            self.assertEqual([name for name in loaded if name.startswith("gen.") and "_com.v" in name], want)
            self.assertNotIn("kubernetes", loaded)


unittest.main()
