"""How models map to the JSON on the wire."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeGuard

from pydantic import BaseModel
from pydantic_core import to_jsonable_python


def to_camel(name: str) -> str:
    """The key of a field that has no alias: max_size gives maxSize, from_ gives from."""
    first, *rest = name.split("_")
    return first + "".join(word[:1].upper() + word[1:] for word in rest)


@cache
def keys_of(model: type[BaseModel]) -> Mapping[str, str]:
    """Maps each key of a model to the name of its field."""
    if not model.__pydantic_fields_complete__:  # it refers to a class below it
        model.model_rebuild()
    return {
        to_camel(name) if field.alias is None else field.alias: name
        for name, field in model.model_fields.items()
    }


def is_object(value: object) -> TypeGuard[Mapping[str, Any]]:
    return isinstance(value, Mapping)


def is_array(value: object) -> TypeGuard[list[Any]]:
    return isinstance(value, list)


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def to_json(value: Any, *, convert: bool = True) -> Any:
    """Copies a value as JSON data. Without convert, what is no JSON stays as it is."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if is_array(value):
        return [to_json(item, convert=convert) for item in value]
    if is_object(value):
        return {key: to_json(item, convert=convert) for key, item in value.items()}
    if not convert:
        return value
    if hasattr(value, "to_manifest"):
        return value.to_manifest()
    return to_jsonable_python(value)
