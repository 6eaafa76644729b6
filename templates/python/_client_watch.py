"""A watch that outlives its connections."""

from __future__ import annotations

import json
import math
import threading
import time
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, Literal, Self

from urllib3 import HTTPResponse
from urllib3.exceptions import HTTPError

from ._client_endpoint import Endpoint, Request, T
from ._client_errors import ApiError, from_status

# The server ends each connection after this time, so a longer silence is a dead one.
_CONNECTION_SECONDS = 300
_GRACE_SECONDS = 15
# The waits after failures in a row. The next failure is raised.
_RETRY_SECONDS = (0.2, 0.5, 1, 2, 4, 8, 15, 30, 30, 30)


@dataclass(frozen=True)
class Event(Generic[T]):
    """One change. A deleted object is given in its last state."""

    type: Literal["ADDED", "MODIFIED", "DELETED"]
    object: T


class Watch(Generic[T]):
    """The changes to a set of objects. Iterate over it."""

    resource_version: str | None
    """Where a new watch would go on. None until the existing objects are given."""

    def __init__(
        self,
        endpoint: Endpoint[T],
        selectors: Mapping[str, str | None],
        resource_version: str | None,
        timeout: float | None,
    ) -> None:
        self.resource_version = resource_version
        self._endpoint = endpoint
        self._selectors = selectors
        self._timeout = math.inf if timeout is None else timeout
        self._closed = threading.Event()
        self._response: HTTPResponse | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the watch and its connection. Any thread may call this."""
        self._closed.set()
        if (response := self._response) is not None:
            # These mean that the connection has just ended by itself.
            with suppress(OSError, RuntimeError, ValueError):
                response.shutdown()

    def __iter__(self) -> Iterator[Event[T]]:
        deadline = time.monotonic() + self._timeout
        if self.resource_version in {None, "", "0"}:
            yield from self._existing()

        failures = 0
        while not self._closed.is_set() and (left := deadline - time.monotonic()) > 0:
            before, pause = self.resource_version, _RETRY_SECONDS[0]
            try:
                yield from self._follow(math.ceil(min(left, _CONNECTION_SECONDS)))
                failures = 0
            except (ApiError, ConnectionError) as error:
                if self._closed.is_set():
                    return
                if self.resource_version != before:
                    failures = 0
                if not _may_pass(error) or failures == len(_RETRY_SECONDS):
                    raise
                pause = _RETRY_SECONDS[failures]
                failures += 1
                # To end quietly would claim that nothing has changed.
                if time.monotonic() + pause >= deadline:
                    raise
            self._closed.wait(pause)

    def _existing(self) -> Iterator[Event[T]]:
        # The server would send these itself, but in no order of version. A connection
        # that broke among them could not be resumed.
        pages = list(self._endpoint.pages(self._selectors, 500))
        for page in pages:
            for obj in page:
                if self._closed.is_set():
                    return
                yield Event("ADDED", obj)
        self.resource_version = pages[-1].resource_version

    def _follow(self, seconds: int) -> Generator[Event[T], None, None]:
        query = {
            **self._selectors,
            "watch": "true",
            "allowWatchBookmarks": "true",
            "resourceVersion": self.resource_version,
            "timeoutSeconds": seconds,
        }
        path = self._endpoint.collection(self._endpoint.namespace)
        request = Request("GET", path, query, timeout=seconds + _GRACE_SECONDS)
        response = self._response = self._endpoint.stream(request)
        try:
            lines = iter(response)
            while not self._closed.is_set():
                line = next(lines, b"")
                if not line.endswith(b"\n"):
                    return  # If an event was cut off, the next connection repeats it.
                event = json.loads(line)
                change, manifest = event["type"], event["object"]
                if change == "ERROR":
                    raise from_status(f"watch {path}", manifest)
                self.resource_version = manifest["metadata"]["resourceVersion"]
                if change != "BOOKMARK":
                    yield Event(change, self._endpoint.read(manifest))
        except HTTPError as error:
            msg = f"watch {path}: the connection broke: {error}"
            raise ConnectionError(msg) from error
        finally:
            self._response = None
            response.close()
            response.release_conn()


def _may_pass(error: Exception) -> bool:
    return not isinstance(error, ApiError) or error.code == 429 or error.code >= 500
