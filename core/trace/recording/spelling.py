"""How the recorder writes an engine's own objects: positions and moves as text, scores as JSON."""

import math
import numbers
from dataclasses import is_dataclass
from decimal import Decimal
from enum import Enum
from hashlib import blake2b
from typing import Any

from plyground.core.trace.recording.sets import with_sorted_sets

_LONGEST = 100
_LONGEST_ERROR = 200
_DEEPEST = 100
_MOST_PARTS = 10_000
_PLAIN = (str, int, float, bool, type(None))
_BLANKS = {" ": ".", "": ".", "None": "."}


def number(value: Any) -> int | float | str | None:
    """None for what is no number."""
    if type(value) is int:
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Rational):
        return f"{value.numerator}/{value.denominator}"
    if isinstance(value, numbers.Real | Decimal) or (
        hasattr(value, "item") and getattr(value, "ndim", 1) == 0
    ):
        real = float(value)
        return real if math.isfinite(real) else None if math.isnan(real) else str(real)
    return None


def position(state: object) -> str:
    """Short, and the same just for equal positions. Raises ValueError for a vast one."""
    text = state if type(state) is str else _Speller().spelled(state)
    text = with_sorted_sets(text, ("frozenset(",))
    if len(text) <= _LONGEST:
        return text
    return f"{text[: _LONGEST // 2]}…{blake2b(text.encode(errors='replace'), digest_size=8).hexdigest()}"


def move(value: object) -> str:
    """A list and a tuple are written alike."""
    return ", ".join(map(position, value)) if isinstance(value, list | tuple) else position(value)


def bound(text: str) -> str | None:
    """`exact`, `lower` or `upper`, from any usual spelling."""
    word = text.lower().removesuffix("bound").rstrip("_ -")
    return word if word in ("exact", "lower", "upper") else None


def error(raised: BaseException) -> str:
    try:
        return f"{type(raised).__name__}: {str(raised)[:_LONGEST_ERROR]}".rstrip(": ")
    except Exception:
        return type(raised).__name__


class _Speller:
    """Leaves nothing out, since the audit takes equal text for an equal position."""

    def __init__(self) -> None:
        self._around: list[int] = []
        self._parts = 0

    def spelled(self, state: Any) -> str:
        if isinstance(state, _PLAIN):
            return str(state)
        if isinstance(state, Enum):
            return state.name
        if id(state) in self._around:
            return f"^{self._around.index(id(state))}"
        self._parts += 1
        if self._parts > _MOST_PARTS or len(self._around) > _DEEPEST:
            raise ValueError("it is too large to write out; give @record a node= function")
        self._around.append(id(state))
        text = self._whole(state)
        self._around.pop()
        return text

    def _whole(self, state: Any) -> str:
        spelled = self.spelled
        if isinstance(state, list | tuple):
            return self._row(state)
        if isinstance(state, dict):
            return (
                "{" + " ".join(sorted(f"{spelled(key)}:{spelled(item)}" for key, item in state.items())) + "}"
            )
        if isinstance(state, set | frozenset):
            return "{" + " ".join(sorted(map(spelled, state))) + "}"
        if callable(getattr(state, "fen", None)):
            return str(state.fen())
        if callable(getattr(state, "tolist", None)):
            cells = state.tolist()
            return self._row(cells) if isinstance(cells, list) else spelled(cells)
        for name in ("__repr__", "__str__"):
            if getattr(type(state), name) is not getattr(object, name):
                text = str(getattr(state, name)())
                return with_sorted_sets(text, ("frozenset(", "=")) if is_dataclass(state) else text
        # The default repr is an address: one for every position of a board that changes in place.
        names = getattr(state, "__dict__", None) or getattr(state, "__slots__", ())
        text = " ".join(spelled(getattr(state, name, None)) for name in names)
        return f"<{text}>" if len(self._around) > 1 else text

    def _row(self, items: list[Any] | tuple[Any, ...]) -> str:
        kinds = set(map(type, items))
        rows = {kind for kind in kinds if issubclass(kind, (list, tuple))}
        texts = list(map(str if kinds.issubset(_PLAIN) else self.spelled, items))
        if rows and rows == kinds:
            return "/".join(texts) if len(self._around) == 1 < len(items) else f"({'/'.join(texts)})"
        if rows:
            texts = [
                f"[{text}]" if type(item) in rows else text for text, item in zip(texts, items, strict=True)
            ]
        cells = [_BLANKS.get(text, text) for text in texts]
        is_board = set(map(len, cells)) == {1} and kinds != {int}
        return ("" if is_board else ",").join(cells)
