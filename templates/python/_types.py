"""The scalar types of Kubernetes, and the marks that change how a type is read."""

import math
from typing import Annotated, Any, TypeAlias

from pydantic import (
    AfterValidator,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    PlainValidator,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import CoreSchema, PydanticCustomError, PydanticKnownError
from pydantic_core import core_schema as core

from ._checks import Check
from ._lenient import adapter_of
from ._wire import is_number, is_object, keys_of


def _number(value: object) -> float:
    if not is_number(value):
        raise PydanticKnownError("float_type")
    if isinstance(value, float) and not math.isfinite(value):
        raise PydanticKnownError("finite_number")
    return value


def _int_or_string(value: object) -> int | str:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise PydanticCustomError(
            "int_or_string_type", "Input should be a valid integer or string"
        )
    return value


def _not_null(value: object) -> object:
    if value is None:
        raise PydanticCustomError("null", "Input should not be None: leave it unset")
    return value


def _exact(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    result: object = handler(value)
    if type(result) is not type(value):
        raise PydanticKnownError("literal_error", {"expected": repr(result)})
    return result


def _keep_unknown(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    def validate(data: object, inner: ValidatorFunctionWrapHandler) -> object:
        if not is_object(data):
            return inner(data)
        known = keys_of(source)
        model = inner({key: data[key] for key in data if key in known})
        unknown = {key: data[key] for key in data if key not in known}
        model.__pydantic_private__ = {"_unknown": unknown}
        return model

    return core.no_info_wrap_validator_function(validate, handler(source))


def _custom(source: Any, _: GetCoreSchemaHandler) -> CoreSchema:
    return core.no_info_plain_validator_function(adapter_of(source).validate_python)


Int32: TypeAlias = Annotated[int, Check(minimum=-(2**31), maximum=2**31 - 1)]
Int64: TypeAlias = Annotated[int, Check(minimum=-(2**63), maximum=2**63 - 1)]

Number: TypeAlias = Annotated[
    float, PlainValidator(_number, json_schema_input_type=float)
]
"""A number that stays as it was given: 1 does not become 1.0."""

IntOrString: TypeAlias = Annotated[
    int | str, PlainValidator(_int_or_string, json_schema_input_type=int | str)
]

DateTime: TypeAlias = Annotated[str, Check(format="date-time")]
"""A time in RFC 3339. It stays text, so that its precision and offset are kept."""

Exact = WrapValidator(_exact)
"""Marks a Literal, so that True and 1.0 do not pass for 1."""

NotNull = AfterValidator(_not_null)
"""Marks a nullable enum that does not list null. The server refuses null there."""

KeepUnknown = GetPydanticSchema(_keep_unknown)
"""Marks one use of a model that takes keys beyond its fields."""

Custom = GetPydanticSchema(_custom)
"""Marks a type of the user's, which is read by its own rules, and not strictly."""
