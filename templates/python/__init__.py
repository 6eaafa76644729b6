"""Pydantic models of Kubernetes APIs, in a module for each group and version."""

from collections.abc import Mapping
from typing import Any

from ._base import Model, Resource
from ._kinds import KINDS, Kind, kind_of
from ._wire import is_object

__all__ = ["KINDS", "Kind", "Model", "Resource", "UnknownKindError", "kind_of", "parse"]


class UnknownKindError(ValueError, LookupError):
    """The package has no model for a manifest's apiVersion and kind."""


def parse(manifest: Mapping[str, Any], *, lenient: bool = False) -> Resource:
    """Reads a manifest as the model of its apiVersion and kind.

    With lenient, only the types of values are checked, and unknown fields and enum
    values are kept. Raises UnknownKindError, or pydantic's ValidationError.
    """
    if not is_object(manifest):
        raise UnknownKindError(f"a manifest is a dict, not {type(manifest).__name__}")
    api_version, name = manifest.get("apiVersion"), manifest.get("kind")
    kind = KINDS.get((str(api_version), str(name)))
    if kind is None:
        message = f"no model for apiVersion {api_version!r} and kind {name!r}"
        if others := [each.api_version for each in KINDS.values() if each.kind == name]:
            message += f"; the package has that kind in {', '.join(others)}"
        raise UnknownKindError(message)
    return kind.model.from_manifest(manifest, lenient=lenient)
