"""The calls on one kind."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, Literal, NotRequired, TypedDict

from ._client_endpoint import (
    APPLY_PATCH,
    JSON_PATCH,
    MERGE_PATCH,
    Endpoint,
    Items,
    Request,
    T,
)
from ._client_status import WithStatus
from ._client_watch import Watch
from ._wire import to_json

PatchOperation = TypedDict(
    "PatchOperation",
    {
        "op": Literal["add", "remove", "replace", "move", "copy", "test"],
        "path": str,
        "value": NotRequired[object],
        "from": NotRequired[str],
    },
)
"""One step of a JSON patch."""


class _ObjectCalls(Generic[T]):
    """The calls that an object and its status share."""

    _subresource = ""

    def __init__(self, endpoint: Endpoint[T]) -> None:
        self._endpoint = endpoint

    def get(self, name: str) -> T:
        """Reads one object."""
        request = Request("GET", self._path(name))
        return self._endpoint.read(self._endpoint.fetch(request))

    def replace(
        self, obj: T, *, field_manager: str | None = None, dry_run: bool = False
    ) -> T:
        """Overwrites an object. Raises ConflictError if it changed in the meantime."""
        body = self._endpoint.manifest(obj)
        path = self._path(_meta(body, "name"), _meta(body, "namespace"))
        return self._endpoint.write(
            "PUT", path, body, field_manager=field_manager, dry_run=dry_run
        )

    def patch(
        self,
        name: str,
        patch: Mapping[str, object],
        *,
        field_manager: str | None = None,
        dry_run: bool = False,
    ) -> T:
        """Sends a JSON merge patch: None deletes a field, and a list is replaced whole.

        Keys are spelt as in a manifest.
        """
        self._refuse_ignored(list(patch))
        return self._endpoint.write(
            "PATCH",
            self._path(name),
            to_json(patch),
            MERGE_PATCH,
            field_manager=field_manager,
            dry_run=dry_run,
        )

    def json_patch(
        self,
        name: str,
        operations: Sequence[PatchOperation],
        *,
        field_manager: str | None = None,
        dry_run: bool = False,
    ) -> T:
        """Sends a JSON patch. Paths are spelt as in a manifest."""
        paths = [step["path"] for step in operations if step["op"] != "test"]
        self._refuse_ignored([path[1:].partition("/")[0] for path in paths])
        return self._endpoint.write(
            "PATCH",
            self._path(name),
            to_json(list(operations)),
            JSON_PATCH,
            field_manager=field_manager,
            dry_run=dry_run,
        )

    def apply(
        self,
        obj: T | Mapping[str, object],
        *,
        field_manager: str,
        force: bool = False,
        dry_run: bool = False,
    ) -> T:
        """Sets the given fields by server-side apply, and owns them.

        To leave out fields that the model requires, pass a manifest as a dict.
        Raises ConflictError if another manager owns a field, unless `force` is set.
        """
        if not field_manager:
            msg = "field_manager is empty: name the program that owns these fields"
            raise ValueError(msg)
        body = self._endpoint.manifest(obj)
        return self._endpoint.write(
            "PATCH",
            self._path(_meta(body, "name"), _meta(body, "namespace")),
            body,
            APPLY_PATCH,
            field_manager=field_manager,
            dry_run=dry_run,
            force=force,
        )

    def _path(self, name: str | None, own_namespace: str | None = None) -> str:
        return self._endpoint.path(name, own_namespace) + self._subresource

    def _refuse_ignored(self, fields: list[str]) -> None:
        if self._subresource and "spec" in fields:
            msg = "the server ignores spec in a patch of the status: patch the object"
            raise ValueError(msg)
        apart = "status" in self._endpoint.kind.subresources
        if apart and not self._subresource and "status" in fields:
            msg = "the server ignores status in this patch: send it through .status"
            raise ValueError(msg)


class StatusClient(_ObjectCalls[T]):
    """The calls on the status subresource. They take and return whole objects."""

    _subresource = "/status"


class _Status:
    """Not a property, since mypy would allow one for every kind."""

    def __get__(
        self, calls: ResourceClient[WithStatus], owner: object = None
    ) -> StatusClient[WithStatus]:
        endpoint = calls._endpoint  # pyright: ignore[reportPrivateUsage]
        if "status" not in endpoint.kind.subresources:
            msg = f"{endpoint.kind.kind} has no status subresource: write the object"
            raise AttributeError(msg)
        return StatusClient(endpoint)


class ResourceClient(_ObjectCalls[T]):
    """The calls on one kind. `Client.resource` makes it."""

    status = _Status()
    """The status subresource, for a kind that has one."""

    def create(
        self, obj: T, *, field_manager: str | None = None, dry_run: bool = False
    ) -> T:
        """Creates an object. Raises AlreadyExistsError if its name is taken."""
        body = self._endpoint.manifest(obj)
        path = self._endpoint.home(_meta(body, "namespace"))
        return self._endpoint.write(
            "POST", path, body, field_manager=field_manager, dry_run=dry_run
        )

    def delete(
        self,
        name: str,
        *,
        propagation_policy: Literal["Background", "Foreground", "Orphan"] | None = None,
        grace_period_seconds: int | None = None,
        uid: str | None = None,
        resource_version: str | None = None,
        dry_run: bool = False,
    ) -> None:
        """Deletes an object. One with finalizers stays until they are removed.

        Raises ConflictError if `uid` or `resource_version` is not the object's.
        """
        # The server ignores the query of a delete that has a body, even its dryRun.
        options = {
            "propagationPolicy": propagation_policy,
            "gracePeriodSeconds": grace_period_seconds,
            "preconditions": {"uid": uid, "resourceVersion": resource_version},
            "dryRun": ["All"] if dry_run else None,
        }
        self._endpoint.fetch(Request("DELETE", self._path(name), body=options))

    def list(
        self,
        *,
        label_selector: str | None = None,
        field_selector: str | None = None,
        page_size: int = 500,
    ) -> Items[T]:
        """Reads all matching objects, in as many requests as that takes."""
        items: Items[T] = Items()
        selectors = _selectors(label_selector, field_selector)
        for page in self._endpoint.pages(selectors, page_size):
            items.extend(page)
            items.resource_version = page.resource_version
        return items

    def pages(
        self,
        *,
        label_selector: str | None = None,
        field_selector: str | None = None,
        page_size: int = 500,
    ) -> Iterator[Items[T]]:
        """Reads the matching objects, one page at a time.

        Raises ExpiredError if a page is asked for too late, usually after five minutes.
        """
        selectors = _selectors(label_selector, field_selector)
        return self._endpoint.pages(selectors, page_size)

    def watch(
        self,
        *,
        label_selector: str | None = None,
        field_selector: str | None = None,
        resource_version: str | None = None,
        timeout: float | None = None,
    ) -> Watch[T]:
        """Follows the changes after `resource_version`, for up to `timeout` seconds.

        Without a version, each existing object comes first, as ADDED. A broken
        connection is resumed. Raises ExpiredError if changes were missed.
        """
        selectors = _selectors(label_selector, field_selector)
        return Watch(self._endpoint, selectors, resource_version, timeout)


def _selectors(labels: str | None, fields: str | None) -> dict[str, str | None]:
    return {"labelSelector": labels, "fieldSelector": fields}


def _meta(manifest: dict[str, Any], key: str) -> str | None:
    metadata: dict[str, str] = manifest.get("metadata") or {}
    return metadata.get(key)
