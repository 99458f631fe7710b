"""Exact scores in the JSON that we write."""

from fractions import Fraction
from functools import lru_cache

import msgspec

from plyground.core.game.scores import MAX_DIGITS, Score, exact_decimal, score_text


def json_number(score: Score | None) -> int | msgspec.Raw | str | None:
    """For msgspec's encoder: a JSON number where a decimal is exact, otherwise a string such as "17/36"."""
    if score is None or isinstance(score, int):
        return score
    decimal = exact_decimal(score)
    # The decimal of 1/2**n has n digits, which may be too many to read again.
    return score_text(score) if decimal is None or len(decimal) > 2 * MAX_DIGITS else msgspec.Raw(decimal)


@lru_cache(4096, typed=True)
def brief_json_number(score: Score | None) -> int | msgspec.Raw | str | None:
    """Like `json_number`, but a fraction stays one where that is clearly shorter."""
    return text if isinstance(score, Fraction) and "/" in (text := score_text(score)) else json_number(score)
