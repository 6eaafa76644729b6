"""Imports every module and builds every model. Prints the names in the module of each apiVersion."""

import importlib
import json
import pkgutil
import sys

import gen

for found in pkgutil.walk_packages(gen.__path__, "gen."):
    for declared in list(vars(importlib.import_module(found.name)).values()):
        if isinstance(declared, type) and issubclass(declared, gen.Model):
            declared.model_rebuild(raise_errors=True)

assert gen.KINDS
print(json.dumps({kind.api_version: dir(sys.modules[kind.model.__module__]) for kind in gen.KINDS.values()}))
