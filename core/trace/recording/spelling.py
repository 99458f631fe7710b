"""How the recorder writes an engine's own objects: positions and moves as text, scores as JSON."""

import math
import numbers
from decimal import Decimal
from enum import Enum
from hashlib import blake2b
from typing import Any

_LONGEST = 100
_DEEPEST = 6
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
    """Short, and the same just for equal positions. It is a copy, so the board may change afterwards."""
    text = _spelled(state, _DEEPEST)
    if len(text) <= _LONGEST:
        return text
    return f"{text[: _LONGEST // 2]}…{blake2b(text.encode(errors='replace'), digest_size=8).hexdigest()}"


def move(value: object) -> str:
    """A list and a tuple are written alike."""
    return ", ".join(map(position, value)) if isinstance(value, list | tuple) else position(value)


def _spelled(state: Any, depth: int) -> str:
    if isinstance(state, _PLAIN):
        return str(state)
    if not depth:
        return "…"
    if isinstance(state, Enum):
        return state.name
    if isinstance(state, list | tuple):
        return _row(state, depth)
    if isinstance(state, dict):
        pairs = sorted(
            f"{_spelled(key, depth - 1)}:{_spelled(item, depth - 1)}" for key, item in state.items()
        )
        return "{" + " ".join(pairs) + "}"
    if isinstance(state, set | frozenset):
        return "{" + " ".join(sorted(_spelled(item, depth - 1) for item in state)) + "}"
    if callable(getattr(state, "fen", None)):
        return str(state.fen())
    if callable(getattr(state, "tolist", None)):
        return _spelled(state.tolist(), depth)
    for name in ("__repr__", "__str__"):
        if getattr(type(state), name) is not getattr(object, name):
            return str(getattr(state, name)())
    # The default repr is an address: one for every position of a board that changes in place.
    names = getattr(state, "__dict__", None) or getattr(state, "__slots__", ())
    return " ".join(_spelled(getattr(state, name, None), depth - 1) for name in names)


def _row(items: list[Any] | tuple[Any, ...], depth: int) -> str:
    texts = [_spelled(item, depth - 1) for item in items]
    if items and all(isinstance(item, list | tuple) for item in items):
        return "/".join(texts) if depth == _DEEPEST else f"({'/'.join(texts)})"
    cells = [_BLANKS.get(text, text) for text in texts]
    is_board = all(len(cell) == 1 for cell in cells) and not all(type(item) is int for item in items)
    return ("" if is_board else ",").join(cells)
