"""The types of arguments, for annotations."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol, TypeAlias


class Numbers(Protocol):
    """A point (x, y) or a rectangle (x, y, w, h): a tuple, or pygame's Vector2 or Rect."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[float]: ...


Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
SettingValue: TypeAlias = str | float | Iterable["SettingValue"] | None
Settings: TypeAlias = Mapping[str, SettingValue]
