"""The constraints of a schema, as the API server applies them to JSON data."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, LiteralString

from pydantic import GetCoreSchemaHandler
from pydantic_core import (
    CoreSchema,
    PydanticCustomError,
    PydanticKnownError,
    core_schema,
)

from ._formats import has_format, matches
from ._wire import is_array, is_number, is_object, to_json


def _error(code: LiteralString, message: str) -> PydanticCustomError:
    return PydanticCustomError(code, "{message}", {"message": message})


def _identity(value: object) -> str:
    """Equal for equal JSON values. Python's own == takes True for 1."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return json.dumps(value, sort_keys=True)


class Choice:
    """Keys that exclude each other. Null counts as set only for the nullable ones."""

    required = False

    def __init__(self, *keys: str, nullable: Sequence[str] = ()) -> None:
        self.keys, self.nullable = keys, nullable

    def verify(self, value: Mapping[str, Any]) -> None:
        count = sum(
            key in value and (value[key] is not None or key in self.nullable)
            for key in self.keys
        )
        if count > 1 or (self.required and count == 0):
            amount = "Exactly" if self.required else "At most"
            keys = ", ".join(self.keys)
            raise _error("choice", f"{amount} one of {keys} should be set")


class AtMostOne(Choice):
    """At most one of the keys may be set."""


class ExactlyOne(Choice):
    """Exactly one of the keys must be set."""

    required = True


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Check:
    """Constraints on a value. As in JSON Schema, each holds only for its own type."""

    enum: Sequence[object] | None = None

    minimum: float | None = None
    maximum: float | None = None
    above: float | None = None
    below: float | None = None
    multiple_of: float | None = None

    min_length: int | None = None
    max_length: int | None = None
    pattern: str | None = None
    format: str | None = None

    min_items: int | None = None
    max_items: int | None = None
    unique: bool = False
    unique_by: Sequence[str] = ()
    key_defaults: Mapping[str, object] | None = None
    items: "Check | None" = None

    min_properties: int | None = None
    max_properties: int | None = None
    required: Sequence[str] = ()
    properties: "Mapping[str, Check] | None" = None

    all_of: "Sequence[Check]" = ()
    any_of: "Sequence[Check]" = ()
    one_of: "Sequence[Check]" = ()
    not_: "Check | None" = None

    def __repr__(self) -> str:
        given = (
            f"{name}={value!r}"
            for name, value in vars(self).items()
            if value is not getattr(Check, name)
        )
        return f"Check({', '.join(given)})"

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        def validate(value: object) -> object:
            self.verify(to_json(value))
            return value

        return core_schema.no_info_after_validator_function(validate, handler(source))

    def verify(self, value: object) -> None:
        """Raises an error of pydantic's if JSON data breaks a constraint."""
        if value is None:
            return
        if isinstance(value, str):
            self._verify_string(value)
        elif is_number(value):
            self._verify_number(value)
        elif is_array(value):
            self._verify_array(value)
        elif is_object(value):
            self._verify_object(value)
        if self.enum is not None and _identity(value) not in map(_identity, self.enum):
            expected = " or ".join(map(repr, self.enum))
            raise PydanticKnownError("literal_error", {"expected": expected})
        self._verify_branches(value)

    def _verify_string(self, value: str) -> None:
        if self.min_length is not None and len(value) < self.min_length:
            raise PydanticKnownError("string_too_short", {"min_length": self.min_length})
        if self.max_length is not None and len(value) > self.max_length:
            raise PydanticKnownError("string_too_long", {"max_length": self.max_length})
        if self.pattern is not None and not matches(self.pattern, value):
            raise PydanticKnownError("string_pattern_mismatch", {"pattern": self.pattern})
        if self.format is not None and not has_format(self.format, value):
            raise _error("format", f"String should have the format {self.format}")

    def _verify_number(self, value: float) -> None:
        if self.minimum is not None and value < self.minimum:
            raise PydanticKnownError("greater_than_equal", {"ge": self.minimum})
        if self.maximum is not None and value > self.maximum:
            raise PydanticKnownError("less_than_equal", {"le": self.maximum})
        if self.above is not None and value <= self.above:
            raise PydanticKnownError("greater_than", {"gt": self.above})
        if self.below is not None and value >= self.below:
            raise PydanticKnownError("less_than", {"lt": self.below})
        if self.multiple_of and not _is_multiple(value, self.multiple_of):
            raise PydanticKnownError("multiple_of", {"multiple_of": self.multiple_of})

    def _verify_array(self, value: list[Any]) -> None:
        _verify_size("List", len(value), self.min_items, self.max_items)
        if self.unique:
            _verify_unique(value, "value")
        if self.unique_by:
            keys = [self._key_of(item) for item in value if is_object(item)]
            _verify_unique(keys, " and ".join(self.unique_by))
        if self.items is not None:
            for index, item in enumerate(value):
                self.items._verify_part(str(index), item)

    def _key_of(self, item: Mapping[str, Any]) -> list[object]:
        defaults = self.key_defaults or {}
        return [
            defaults.get(key) if item.get(key) is None else item[key]
            for key in self.unique_by
        ]

    def _verify_object(self, value: Mapping[str, Any]) -> None:
        # The server drops a null before it counts, unless the field is nullable.
        present = [key for key in value if value[key] is not None]
        _verify_size("Object", len(value), self.min_properties, None)
        _verify_size("Object", len(present), None, self.max_properties)
        for key in self.required:
            if key not in present:
                raise _error("required", f"{key} should be set")
        for key, check in (self.properties or {}).items():
            check._verify_part(key, value.get(key))

    def _verify_part(self, label: str, value: object) -> None:
        if (fault := self._fault(value)) is not None:
            raise _error("part", f"{label}: {fault}")

    def _verify_branches(self, value: object) -> None:
        for check in self.all_of:
            check.verify(value)
        if self.any_of:
            self._count_passed(self.any_of, value)
        if self.one_of and self._count_passed(self.one_of, value) > 1:
            raise _error("one_of", f"Input should pass only one of {self.one_of}")
        if self.not_ is not None and self.not_._fault(value) is None:
            raise _error("not", f"Input should not pass {self.not_}")

    @staticmethod
    def _count_passed(branches: "Sequence[Check]", value: object) -> int:
        """Counts the branches that a value passes, and raises if there is none."""
        faults = [check._fault(value) for check in branches]
        if None not in faults:
            raise _error("any_of", ", or ".join(dict.fromkeys(map(str, faults))))
        return faults.count(None)

    def _fault(self, value: object) -> str | None:
        try:
            self.verify(value)
        except (PydanticCustomError, PydanticKnownError) as error:
            return error.message()
        return None


def _is_multiple(value: float, factor: float) -> bool:
    if isinstance(value, int) and isinstance(factor, int):
        return value % factor == 0
    quotient = value / factor
    return math.isfinite(quotient) and math.isclose(quotient, round(quotient))


def _verify_size(noun: str, size: int, least: int | None, most: int | None) -> None:
    context = {"field_type": noun, "actual_length": size}
    if least is not None and size < least:
        raise PydanticKnownError("too_short", {**context, "min_length": least})
    if most is not None and size > most:
        raise PydanticKnownError("too_long", {**context, "max_length": most})


def _verify_unique(values: Sequence[object], noun: str) -> None:
    first: dict[str, int] = {}
    for index, value in enumerate(values):
        earlier = first.setdefault(_identity(value), index)
        if earlier != index:
            raise _error("unique", f"Items {earlier} and {index} have the same {noun}")
