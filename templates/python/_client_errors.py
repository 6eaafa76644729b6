"""What the API server's refusals become."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Cause:
    """One reason for a refusal, such as an invalid field."""

    field: str
    reason: str
    message: str


class ApiError(Exception):
    """The server refused a request."""

    code: int = 0
    """The HTTP status."""
    reason: str = ""
    """The server's word for the fault, such as "Forbidden". It may be empty."""
    causes: tuple[Cause, ...] = ()


class NotFoundError(ApiError):
    """The object, its namespace or its kind does not exist."""


class AlreadyExistsError(ApiError):
    """The name is taken."""


class ConflictError(ApiError):
    """The object changed since it was read, or another manager owns a field."""


class InvalidError(ApiError):
    """The object fails the server's validation. `causes` names the fields."""


class ExpiredError(ApiError):
    """The server no longer has the history that a watch or a next page needs."""


_CLASSES = {
    404: NotFoundError,
    409: ConflictError,
    410: ExpiredError,
    422: InvalidError,
}


def from_response(request: str, code: int, body: bytes) -> ApiError:
    """Makes the error for an answer, which may be a proxy's and hold anything."""
    text = body.decode(errors="replace").strip()
    status: dict[str, Any] = {"message": text[:500]}
    with suppress(ValueError, TypeError, KeyError):
        if (parsed := json.loads(text))["kind"] == "Status":
            status = parsed
    return from_status(request, {**status, "code": code})


def from_status(request: str, status: dict[str, Any]) -> ApiError:
    """Makes the error for a Status object."""
    code: int = status.get("code", 0)
    reason: str = status.get("reason", "")
    details: dict[str, Any] = status.get("details") or {}
    causes = tuple(
        Cause(c.get("field", ""), c.get("reason", ""), c.get("message", ""))
        for c in details.get("causes", ())
    )

    text = f"{request}: {code} {reason}".rstrip()
    if message := status.get("message"):
        text += f": {message}"
    if code == 401:
        text += " (the credentials are missing, wrong or out of date)"
    elif code == 404 and not details.get("name"):
        text += " (is the CRD installed, and is this version served?)"
    elif code == 410:
        text += " (changes were missed: start again with a new list or watch)"
    elif any(c.reason == "FieldManagerConflict" for c in causes):
        text += " (leave these fields out, or take them over with force=True)"

    cls = AlreadyExistsError if reason == "AlreadyExists" else _CLASSES.get(code)
    error = (cls or ApiError)(text)
    error.code, error.reason, error.causes = code, reason, causes
    return error
