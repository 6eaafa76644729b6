"""A typed client for these models, over the official `kubernetes` package."""

from __future__ import annotations

import json
import os
from typing import Any, Self

import kubernetes  # type: ignore[import-untyped, unused-ignore]
from urllib3 import HTTPResponse
from urllib3.exceptions import HTTPError

from ._client_calls import PatchOperation, ResourceClient, StatusClient
from ._client_endpoint import JSON, Endpoint, Items, Request, T
from ._client_errors import (
    AlreadyExistsError,
    ApiError,
    Cause,
    ConflictError,
    ExpiredError,
    InvalidError,
    NotFoundError,
    from_response,
)
from ._client_watch import Event, Watch

__all__ = [
    "AlreadyExistsError",
    "ApiError",
    "Cause",
    "Client",
    "ConflictError",
    "Event",
    "ExpiredError",
    "InvalidError",
    "Items",
    "NotFoundError",
    "PatchOperation",
    "ResourceClient",
    "StatusClient",
    "Watch",
]

# The package has no types, and what a checker infers from its source is incomplete.
_kubernetes: Any = kubernetes


class Client:
    """A connection to one cluster."""

    def __init__(self, api_client: Any, *, timeout: float = 70) -> None:
        """Wraps a `kubernetes.client.ApiClient`.

        `timeout` is the longest wait, in seconds, to connect or for the next bytes of
        an answer. The default lets the server's own limit of a minute strike first.
        """
        if not isinstance(api_client, _kubernetes.client.ApiClient):
            msg = f"expected a kubernetes ApiClient, not {type(api_client).__name__}"
            raise TypeError(msg)
        self._api: Any = api_client
        self._timeout = timeout

    @classmethod
    def from_kubeconfig(
        cls,
        path: str | os.PathLike[str] | None = None,
        *,
        context: str | None = None,
        timeout: float = 70,
    ) -> Self:
        """Connects as kubectl does: by `path`, else KUBECONFIG, else ~/.kube/config."""
        file = None if path is None else os.fspath(path)
        api_client = _kubernetes.config.new_client_from_config(file, context)
        return cls(api_client, timeout=timeout)

    @classmethod
    def in_cluster(cls, *, timeout: float = 70) -> Self:
        """Connects with the service account of the pod that this runs in."""
        configuration = _kubernetes.client.Configuration()
        _kubernetes.config.load_incluster_config(configuration)
        return cls(_kubernetes.client.ApiClient(configuration), timeout=timeout)

    def resource(
        self, model: type[T], *, namespace: str | None = None
    ) -> ResourceClient[T]:
        """Gives the calls on one kind.

        For a namespaced kind without `namespace`, lists and watches span all
        namespaces, and an object is written to the namespace in its metadata.
        """
        endpoint = Endpoint(model, namespace, fetch=self._fetch, stream=self._stream)
        return ResourceClient(endpoint)

    def _fetch(self, request: Request) -> Any:
        try:
            body = self._stream(request).data
        except HTTPError as error:
            raise self._no_answer(request, error) from error
        try:
            return json.loads(body)
        except ValueError as error:
            raise self._no_answer(request, f"not JSON: {body[:200]!r}") from error

    def _stream(self, request: Request) -> HTTPResponse:
        try:
            response: HTTPResponse = self._api.call_api(
                request.path,
                request.method,
                query_params=[p for p in request.query.items() if p[1] is not None],
                header_params={"Accept": JSON, "Content-Type": request.content_type},
                body=request.body,
                auth_settings=["BearerToken"],
                _return_http_data_only=True,
                _preload_content=False,
                # A pair, since the package ignores a single float.
                _request_timeout=(self._timeout, request.timeout or self._timeout),
            )
        except _kubernetes.client.ApiException as error:
            if not error.status:
                raise self._no_answer(request, error.reason) from error
            # The package's exception only repeats the answer, with all its headers.
            raise from_response(str(request), error.status, error.body or b"") from None
        except HTTPError as error:
            raise self._no_answer(request, error) from error
        return response

    def _no_answer(self, request: Request, cause: object) -> ConnectionError:
        host = self._api.configuration.host
        return ConnectionError(f"{request}: no usable answer from {host}: {cause}")
