"""Reads what a server of another version sends: only the types of values must fit."""

import sys
from functools import cache
from types import NoneType, SimpleNamespace, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError
from typing_extensions import TypeAliasType

from ._wire import is_array, is_number, is_object, keys_of

M = TypeVar("M", bound=BaseModel)
Path = tuple[str | int, ...]

_NOUNS: dict[Any, str] = {
    bool: "a valid boolean",
    dict: "a valid dictionary",
    float: "a valid number",
    int: "a valid integer",
    list: "a valid list",
    str: "a valid string",
}


class _Mismatch(Exception):
    def __init__(self, expected: str, value: object, path: Path) -> None:
        self.expected, self.value, self.path = expected, value, path


def read(model: type[M], data: object) -> M:
    """Makes a model of JSON data, or raises ValidationError."""
    try:
        return _model(model, data, ())
    except _Mismatch as found:
        error = PydanticCustomError(
            "wrong_type", "Input should be {expected}", {"expected": found.expected}
        )
        details = InitErrorDetails(type=error, loc=found.path, input=found.value)
        raise ValidationError.from_exception_data(model.__name__, [details]) from None


def _model(model: type[M], data: object, path: Path) -> M:
    if not is_object(data):
        raise _Mismatch(_NOUNS[dict], data, path)
    names, fields = keys_of(model), model.model_fields
    fixed: tuple[str, ...] = getattr(model, "__always_written__", ())
    takes_extra = model.model_config.get("extra") == "allow"
    values: dict[str, Any] = {}
    extra: dict[str, Any] = {}
    unknown: dict[str, Any] = {}
    for key, value in data.items():
        name = names.get(key)
        if name is None:
            (extra if takes_extra and key not in fields else unknown)[key] = value
        elif name in fixed and value != fields[name].default:
            raise _Mismatch(repr(fields[name].default), value, (*path, key))
        else:
            values[name] = _value(fields[name].annotation, value, (*path, key))
    unset = {name: fields[name].default if name in fixed else None for name in fields}
    # model_construct would take a key for a field's name, and skip what is required.
    instance = model.__new__(model)
    instance.__setstate__(
        {
            "__dict__": unset | values,
            "__pydantic_fields_set__": {*values, *extra},
            "__pydantic_extra__": extra if takes_extra else None,
            "__pydantic_private__": {
                "_unknown": unknown or None,
                "_is_newer": bool(unknown),
            },
        }
    )
    return instance


def _value(annotation: Any, value: Any, path: Path) -> Any:
    if value is None or annotation is Any:
        return value
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if origin is Annotated:
        return _value(arguments[0], value, path)
    if origin is Literal:
        return _any_of([type(each) for each in arguments], value, path)
    if origin is Union or origin is UnionType:
        return _any_of(list(arguments), value, path)
    if isinstance(origin, TypeAliasType):
        return _value(_resolve(origin), value, path)
    if origin is list and arguments and is_array(value):
        return [_value(arguments[0], item, (*path, i)) for i, item in enumerate(value)]
    if origin is dict and arguments and is_object(value):
        return {key: _value(arguments[1], value[key], (*path, key)) for key in value}
    if origin in _NOUNS:
        if type(value) is origin or (origin is float and is_number(value)):
            return value
        raise _Mismatch(_NOUNS[origin], value, path)
    if hasattr(annotation, "__always_written__"):
        model: type[BaseModel] = annotation
        return _model(model, value, path)
    try:  # a type of the user's
        return adapter_of(annotation).validate_python(value)
    except ValidationError:
        raise _Mismatch(f"a valid {annotation}", value, path) from None


def _any_of(options: list[Any], value: Any, path: Path) -> Any:
    mismatches: list[_Mismatch] = []
    for option in options:
        try:
            if option is not NoneType:
                return _value(option, value, path)
        except _Mismatch as found:
            mismatches.append(found)
    for mismatch in mismatches:
        if mismatch.path != path:  # the value has this option's type, but a part has not
            raise mismatch
    expected = dict.fromkeys(mismatch.expected for mismatch in mismatches)
    raise _Mismatch(" or ".join(expected) or "None", value, path)


@cache
def _resolve(alias: TypeAliasType) -> Any:
    """Evaluates a recursive alias, whose value is a string."""
    holder = SimpleNamespace(__annotations__={"value": alias.__value__})
    return get_type_hints(holder, vars(sys.modules[alias.__module__ or ""]))["value"]


@cache
def adapter_of(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
