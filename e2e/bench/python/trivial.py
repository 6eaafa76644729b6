"""The least that a script with pydantic does."""

from pydantic import BaseModel


class Point(BaseModel):
    x: int


assert Point.model_validate({"x": 1}).x == 1
