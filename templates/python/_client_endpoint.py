"""The paths of one kind, and the bodies that go to them and come back."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from urllib3 import HTTPResponse

from ._base import Resource
from ._kinds import kind_of
from ._wire import to_json

T = TypeVar("T", bound=Resource)

JSON = "application/json"
MERGE_PATCH = "application/merge-patch+json"
JSON_PATCH = "application/json-patch+json"
# With the charset, the kubernetes package sends the bytes of _yaml as they are.
APPLY_PATCH = "application/apply-patch+yaml; charset=utf-8"


@dataclass(frozen=True)
class Request:
    """One HTTP request. Query parameters that are None are left out."""

    method: str
    path: str
    query: Mapping[str, str | int | None] = field(default_factory=dict[str, str])
    body: object = None
    content_type: str = JSON
    timeout: float | None = None

    def __str__(self) -> str:
        return f"{self.method} {self.path}"


class Items(list[T]):
    """A list of objects, with the version from which a watch can follow it."""

    resource_version: str = ""


class Endpoint(Generic[T]):
    """One kind, in one namespace or in none."""

    def __init__(
        self,
        model: type[T],
        namespace: str | None,
        *,
        fetch: Callable[[Request], Any],
        stream: Callable[[Request], HTTPResponse],
    ) -> None:
        self.model = model
        self.kind = kind_of(model)
        self.namespace = namespace
        self.fetch = fetch
        self.stream = stream
        self._type = {"apiVersion": self.kind.api_version, "kind": self.kind.kind}
        if namespace is not None:
            if not self.kind.namespaced:
                msg = f"{self.kind.kind} is cluster-scoped: leave the namespace out"
                raise ValueError(msg)
            _segment("namespace", namespace)

    def collection(self, namespace: str | None) -> str:
        """Gives the path of the objects in a namespace, or of all objects."""
        root = "apis" if "/" in self.kind.api_version else "api"
        path = f"/{root}/{self.kind.api_version}"
        if namespace is not None:
            path += f"/namespaces/{_segment('namespace', namespace)}"
        return f"{path}/{self.kind.plural}"

    def home(self, own_namespace: str | None = None) -> str:
        """Gives the path of the collection that holds one object."""
        if not self.kind.namespaced:
            return self.collection(None)
        namespace = self.namespace or own_namespace
        if not namespace:
            name = self.model.__name__
            msg = f"{name} is namespaced: use client.resource({name}, namespace=...)"
            raise ValueError(msg)
        if own_namespace and own_namespace != namespace:
            msg = f"the object is in namespace {own_namespace!r}, not in {namespace!r}"
            raise ValueError(msg)
        return self.collection(namespace)

    def path(self, name: str | None, own_namespace: str | None = None) -> str:
        """Gives the path of one object."""
        return f"{self.home(own_namespace)}/{_segment('name', name)}"

    def manifest(self, obj: T | Mapping[str, object]) -> dict[str, Any]:
        """Gives an object as it is sent, with its apiVersion and kind."""
        manifest: dict[str, Any] = {**self._type, **to_json(obj)}
        for key, want in self._type.items():
            if manifest[key] != want:
                msg = f"the object's {key} is {manifest[key]!r}, not {want!r}"
                raise ValueError(msg)
        return manifest

    def read(self, manifest: dict[str, Any]) -> T:
        """Makes a model of what the server sent, which may be newer than the model."""
        # The items in a list of a built-in kind have no apiVersion and kind.
        return self.model.from_manifest({**self._type, **manifest}, lenient=True)

    def write(
        self,
        method: str,
        path: str,
        body: object,
        content_type: str = JSON,
        *,
        field_manager: str | None,
        dry_run: bool,
        force: bool = False,
    ) -> T:
        """Sends a change, and returns the object that results."""
        query = {
            "fieldManager": field_manager,
            # Otherwise the server drops a misspelt field, and reports success.
            "fieldValidation": "Strict",
            "dryRun": "All" if dry_run else None,
            "force": "true" if force else None,
        }
        if content_type == APPLY_PATCH:
            body = _yaml(body)
        return self.read(self.fetch(Request(method, path, query, body, content_type)))

    def pages(
        self, selectors: Mapping[str, str | None], page_size: int
    ) -> Iterator[Items[T]]:
        """Fetches the matching objects, one page at a time."""
        path = self.collection(self.namespace)
        token: str | None = None
        while True:
            query = {**selectors, "limit": page_size, "continue": token}
            answer = self.fetch(Request("GET", path, query))
            page = Items(self.read(item) for item in answer["items"] or ())
            page.resource_version = answer["metadata"].get("resourceVersion", "")
            yield page
            token = answer["metadata"].get("continue")
            if not token:
                return


def _yaml(value: object) -> bytes:
    # The server reads an apply as YAML. That refuses JSON's surrogate pairs, so an
    # emoji goes as it is, and it refuses or folds some other characters unless escaped.
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(r"[\x7f-\uffff]", lambda m: f"\\u{ord(m[0]):04x}", text).encode()


def _segment(what: str, value: str | None) -> str:
    # An empty name would address the whole collection, and "a/status" a subresource.
    if not value:
        msg = f"the {what} is missing or empty"
        raise ValueError(msg)
    if value in {".", ".."} or "/" in value or "%" in value:
        msg = f"{value!r} is not a {what}: it may not be . or .., nor hold / or %"
        raise ValueError(msg)
    return quote(value, safe="")
