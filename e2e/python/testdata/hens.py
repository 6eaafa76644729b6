"""Uses two modules that import each other, starting with the one that the argument names."""

import importlib
import sys

first = sys.argv[1]
other = {"hen": "egg", "egg": "hen"}[first]
model = getattr(importlib.import_module(f"gen.{first}.v1"), first.title())
value = {other: {first: {other: {}}}}
read = model.from_manifest(value)
assert type(getattr(getattr(read, other), first)) is model
assert read.to_manifest() == value
