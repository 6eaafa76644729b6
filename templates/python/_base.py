"""The classes that every model derives from."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationInfo,
    model_validator,
)

from ._checks import Check, Choice
from ._lenient import read
from ._wire import is_object, keys_of, refuse_dates, to_camel, to_json

if TYPE_CHECKING:
    from .meta import ObjectMeta

# The context of a validation whose input has only keys as they are on the wire.
_MANIFEST = object()


class Model(BaseModel):
    """An object of an API.

    A field that was never set reads as None, and is not written. A field that was set
    to None is written as null. `del model.field` unsets it again.
    """

    model_config = ConfigDict(
        alias_generator=to_camel,
        defer_build=True,
        extra="forbid",
        protected_namespaces=(),
        serialize_by_alias=True,
        strict=True,
        validate_assignment=True,
        validate_by_name=True,
    )

    __checks__: ClassVar[Sequence[Check | Choice]] = ()
    __always_written__: ClassVar[tuple[str, ...]] = ()

    if not TYPE_CHECKING:  # a checker would take it for an argument of every model
        _unknown = PrivateAttr(default=None)

    @classmethod
    def from_manifest(
        cls, manifest: Mapping[str, Any], *, lenient: bool = False
    ) -> Self:
        """Reads an object whose keys are as on the wire, or raises ValidationError.

        With lenient, only the types of values are checked. Unknown fields and enum
        values are kept, and to_manifest writes them again.
        """
        data = to_json(manifest, convert=False)
        refuse_dates(cls.__name__, data)
        if lenient:
            return read(cls, data)
        return cls.model_validate(data, by_name=False, context=_MANIFEST)

    def to_manifest(self) -> dict[str, Any]:
        """Returns the fields that are set, as new JSON data with the wire's keys."""
        written = self.model_fields_set.union(self.__always_written__)
        manifest = {
            key: to_json(getattr(self, name))
            for key, name in keys_of(type(self)).items()
            if name in written
        }
        for key, value in self.unknown_fields.items():
            manifest.setdefault(key, to_json(value))
        return manifest

    @property
    def unknown_fields(self) -> Mapping[str, Any]:
        """The keys that the model has no field for, with their values."""
        private = self.__pydantic_private__ or {}
        unknown = {**(private.get("_unknown") or {}), **(self.model_extra or {})}
        return MappingProxyType(unknown)  # a change to this copy would be lost

    def model_copy(
        self, *, update: Mapping[str, Any] | None = None, deep: bool = False
    ) -> Self:
        """Returns a copy. Unlike pydantic's own, it validates the update."""
        # All values go in first, since one alone may break a choice of fields.
        copied = super().model_copy(update=update, deep=deep)
        for name, value in (update or {}).items():
            setattr(copied, name, value)
        return copied

    @model_validator(mode="after")
    def _run_checks(self) -> Self:
        # What these checks miss may be among the fields that a newer server sent.
        if self.__checks__ and not (self.__pydantic_private__ or {}).get("_is_newer"):
            manifest = self.to_manifest()
            for check in self.__checks__:
                check.verify(manifest)
        return self

    def __eq__(self, other: object) -> bool:
        """Models are equal if they write the same, so unset differs from null."""
        if not isinstance(other, Model):
            return NotImplemented
        return type(self) is type(other) and self.to_manifest() == other.to_manifest()

    if not TYPE_CHECKING:  # with these, a checker would allow any attribute

        def __repr_args__(self):
            written = self.model_fields_set.union(self.__always_written__)
            known = [item for item in self.__dict__.items() if item[0] in written]
            return [*known, *self.unknown_fields.items()]

        def __setattr__(self, name, value):
            model = type(self)
            field = keys_of(model).get(name)
            if field and name not in model.model_fields and name[:1] != "_":
                # An open model would take it for an unknown field, and not check it.
                raise AttributeError(f"{model.__name__} has {name} as the field {field}")
            # Pydantic assigns before it runs the checks on the whole object.
            values, were_set = dict(self.__dict__), set(self.model_fields_set)
            try:
                super().__setattr__(name, value)
            except ValueError:
                object.__setattr__(self, "__dict__", values)
                object.__setattr__(self, "__pydantic_fields_set__", were_set)
                raise

        def __delattr__(self, name):
            field = type(self).model_fields.get(name)
            if field is None:
                super().__delattr__(name)
            elif field.is_required():
                raise AttributeError(f"{type(self).__name__}.{name} is required")
            else:
                self.__dict__[name] = field.default
                self.model_fields_set.discard(name)


class OpenModel(Model):
    """An object that takes keys beyond its fields."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="wrap")
    @classmethod
    def _keep_lookalikes(
        cls, data: Any, handler: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        """Keeps the key max_size of a manifest apart from the field for maxSize."""
        if info.context is not _MANIFEST or not is_object(data):
            return handler(data)
        names = cls.model_fields.keys() - keys_of(cls).keys()
        model = handler({key: data[key] for key in data if key not in names})
        if lookalikes := {key: data[key] for key in data if key in names}:
            model.__pydantic_private__ = {"_unknown": lookalikes}
        return model


class Resource(Model):
    """The manifest of a kind. Its apiVersion and kind are always written."""

    __always_written__ = ("api_version", "kind")

    if TYPE_CHECKING:  # each kind declares them, the first two as literal strings
        api_version: Any
        kind: Any
        metadata: ObjectMeta


class ResourceList(Model):
    """A list of the manifests of one kind, as the server sends it."""

    __always_written__ = ("api_version", "kind")
