"""What every search is written with: an explicit stack, so that depth is no limit, its moves and leaves."""

from collections.abc import Generator, Iterator
from typing import Any, TypeAlias, TypeVar

from plyground.core.game.model import Game
from plyground.core.game.scores import Score
from plyground.core.search.events import Event, Kind
from plyground.core.search.settings import Order, Settings

T = TypeVar("T")

Call: TypeAlias = Generator[Any, Any, T]
"""Yields an Event to report it, or another Call to be sent that call's result."""


def events_of(call: Call[Any]) -> Iterator[Event]:
    """Step 0, then the call's events. A STOP abandons the search."""
    yield Event(Kind.START)
    stack = [call]
    result = None
    while stack:
        try:
            item = stack[-1].send(result)
        except StopIteration as returned:
            stack.pop()
            result = returned.value
            continue
        result = None
        if isinstance(item, Event):
            yield item
            if item.kind is Kind.STOP:
                return
        else:
            stack.append(item)


def moves_in_order(game: Game, node: int, settings: Settings) -> range:
    edges = game.graph.edges(node)
    return edges if settings.order is Order.LEFT_TO_RIGHT else edges[::-1]


def leaf_number(game: Game, leaf: int) -> Score | None:
    """Its score, or its estimate where the game is cut off."""
    number: Score | None = game.estimates[leaf] if game.scores[leaf] is None else game.scores[leaf]
    return number


def read_leaf(game: Game, at: Event) -> Event:
    """The event `at` as the reading of its leaf's score or estimate, or as a STOP if it has neither."""
    score = leaf_number(game, at.node)
    if score is None:
        why = f"the search needs the leaf {game.called(at.node)}, which has no score"
        return at._replace(kind=Kind.STOP, detail=why)
    at = at._replace(kind=Kind.LEAF, value=score, low=score, high=score)
    return at._replace(kind=Kind.ESTIMATE, estimated=True) if game.is_cut_off(at.node) else at
