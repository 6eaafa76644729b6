"""Imports the package k8s, resolves every name in it, and holds manifests.json to its types. Prints the number of kinds."""

import importlib
import json
import pkgutil
import sys
import typing as t

sys.path.insert(0, "")
k8s = importlib.import_module("k8s")

for found in pkgutil.iter_modules(k8s.__path__):
    for declared in list(vars(importlib.import_module("k8s." + found.name)).values()):
        if t.is_typeddict(declared):
            t.get_type_hints(declared)


def fits(value, hint):
    origin, args = t.get_origin(hint), t.get_args(hint)
    if hint is t.Any:
        return True
    if t.is_typeddict(hint):
        hints = t.get_type_hints(hint)
        return (
            isinstance(value, dict)
            and hint.__required_keys__ <= value.keys()
            and all(key in hints and fits(item, hints[key]) for key, item in value.items())
        )
    if origin is t.Literal:
        return value in args
    if origin is t.Union:
        return any(fits(value, arg) for arg in args)
    if origin is list:
        return isinstance(value, list) and all(fits(item, args[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(fits(item, args[1]) for item in value.values())
    return isinstance(value, (int, float) if hint is float else hint)


types = {(r.api_version, r.kind): r.manifest for r in k8s.RESOURCES}
with open("manifests.json", encoding="utf-8") as file:
    for manifest in json.load(file):
        hint = types[manifest["apiVersion"], manifest["kind"]]
        assert fits(manifest, hint), f"refused: {manifest}"
        assert not t.is_typeddict(hint) or not fits({**manifest, "kind": "Other"}, hint), f"any kind passes: {manifest}"
print(len(k8s.RESOURCES))
