"""How models map to the JSON on the wire."""

import json
from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Any, TypeGuard

from pydantic import BaseModel, ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError, to_jsonable_python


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


def _is_tuple(value: object) -> TypeGuard[tuple[Any, ...]]:
    return isinstance(value, tuple)


def _key(key: Any) -> Any:
    """YAML reads the key 80 as a number. As for kubectl, it stands for its text."""
    return json.dumps(key) if isinstance(key, int | float) else key


def to_json(value: Any, *, convert: bool = True) -> Any:
    """Copies a value as JSON data. Without convert, what is no JSON stays as it is."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if is_array(value) or _is_tuple(value):
        return [to_json(item, convert=convert) for item in value]
    if is_object(value):
        return {_key(key): to_json(value[key], convert=convert) for key in value}
    if not convert:
        return value
    if hasattr(value, "to_manifest"):
        return value.to_manifest()
    return to_jsonable_python(value)


def refuse_dates(title: str, value: object, path: tuple[str | int, ...] = ()) -> None:
    """Raises ValidationError for a time that YAML has parsed, since its text is lost."""
    if isinstance(value, date):
        error = PydanticCustomError(
            "parsed_time", "Input should be a string: put the date or time in quotes"
        )
        details = InitErrorDetails(type=error, loc=path, input=value)
        raise ValidationError.from_exception_data(title, [details])
    if is_array(value):
        for index, item in enumerate(value):
            refuse_dates(title, item, (*path, index))
    elif is_object(value):
        for key, item in value.items():
            refuse_dates(title, key, path)
            refuse_dates(title, item, (*path, key))
