"""Minimax and alpha-beta, written once. The variants override one method each.

Beside the textbook's v, a visit keeps what its children have *proved*, and only that is shown as a bound:
at a MAX node whose first child returned "at most 2", v is 2, yet the node may be worth less.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from plyground.core.game.model import Game, Player
from plyground.core.game.scores import INF, Score
from plyground.core.search.events import NONE, Bound, Event, Kind, Reason
from plyground.core.search.settings import Fail, Settings
from plyground.core.search.stream import Call, moves_in_order, read_leaf


class Result(NamedTuple):
    """What a visit returns. The fields are those of an Event, and `leaf` is where `value` came from."""

    value: Score
    low: Score
    high: Score
    leaf: int
    estimated: bool = False
    move: int = NONE


@dataclass(slots=True)
class State:
    """The local variables of one visit."""

    visit: int
    caller: int
    node: int
    edge: int
    ply: int
    alpha: Bound | None
    beta: Bound | None
    value: Score | None = None
    low: Score = -INF
    high: Score = INF
    estimated: bool = False

    def event(self, kind: Kind, move: int = NONE, edges: Sequence[int] = (), detail: Any = None) -> Event:
        alpha, beta = self.alpha and self.alpha.value, self.beta and self.beta.value
        place = self.visit, self.caller, self.node, self.edge, move
        return Event(
            kind, *place, alpha, beta, self.value, self.low, self.high, self.estimated, edges, detail
        )


class Minimax:
    """Searches every move. With a window, as AlphaBeta gives it, the same loop prunes."""

    def __init__(self, game: Game, settings: Settings) -> None:
        self.game, self.settings = game, settings
        self._visits = count()

    @classmethod
    def run(cls, game: Game, settings: Settings) -> Call[None]:
        result = yield cls(game, settings).solve()
        yield ending(game, result)

    def solve(self) -> Call[Result]:
        return self.from_root(None, None)

    def from_root(self, alpha: Bound | None, beta: Bound | None) -> Call[Result]:
        return self.value(State(next(self._visits), NONE, self.game.root, NONE, 0, alpha, beta))

    def descend(self, s: State, edge: int, alpha: Bound | None, beta: Bound | None) -> Call[Result]:
        child = self.game.graph.target(edge)
        return self.value(State(next(self._visits), s.visit, child, edge, s.ply + 1, alpha, beta))

    def value(self, s: State) -> Call[Result]:
        return self.leaf_value(s) if self.game.is_leaf(s.node) else self.best_value(s)

    def leaf_value(self, s: State) -> Call[Result]:
        event = read_leaf(self.game, s.event(Kind.LEAF))
        yield event
        return Result(event.low, event.low, event.high, s.node, event.estimated)

    def best_value(self, s: State) -> Call[Result]:
        maximising = self.game.player(s.node) is Player.MAX
        moves = self.moves(s)
        yield from self.enter(s, moves)
        window = s.alpha, s.beta
        best_move, leaf, searched = moves[0], NONE, 0
        # The best child's low and the best child's high, which bound the node once all are searched.
        low: Score = -INF if maximising else INF
        high = low
        for edge in moves:
            child: Result = yield self.try_move(s, edge, first=not searched)
            searched += 1
            if s.value is None or (child.value > s.value if maximising else child.value < s.value):
                s.value, leaf = child.value, child.leaf
            if child.low > low if maximising else child.high < high:
                best_move = edge
            if maximising:
                low, high = max(low, child.low), max(high, child.high)
                s.low = max(s.low, low)
            else:
                low, high = min(low, child.low), min(high, child.high)
                s.high = min(s.high, high)
            s.estimated |= child.estimated
            enough = self.tighten(s, edge, child, maximising)
            yield s.event(Kind.UPDATE, edge)
            if enough:
                break
        if not (skipped := moves[searched:]):
            s.low, s.high = max(s.low, low), min(s.high, high)
        value, leaf = self.returned(s, leaf, *window)
        self.conclude(s, value, leaf)
        if (low < value) if maximising else (high > value):
            best_move = NONE
        if skipped:
            yield s.event(Kind.CUTOFF, best_move, skipped, s.beta if maximising else s.alpha)
        else:
            yield s.event(Kind.EXIT, best_move)
        return Result(value, s.low, s.high, leaf, s.estimated, best_move)

    def moves(self, s: State) -> Sequence[int]:
        return moves_in_order(self.game, s.node, self.settings)

    def enter(self, s: State, moves: Sequence[int]) -> Call[None]:
        yield s.event(Kind.ENTER)

    def try_move(self, s: State, edge: int, first: bool) -> Call[Result]:
        return self.descend(s, edge, s.alpha, s.beta)

    def tighten(self, s: State, edge: int, child: Result, maximising: bool) -> bool:
        """Take the child's result into the window, and say whether the other moves can be skipped."""
        return False

    def returned(self, s: State, leaf: int, alpha: Bound | None, beta: Bound | None) -> tuple[Score, int]:
        """The value to return and its leaf, given the window that the moves started from."""
        assert s.value is not None
        return s.value, leaf

    def conclude(self, s: State, value: Score, leaf: int) -> None:
        """Keep just what the returned value says: that it is exact, a lower bound or an upper bound."""
        s.value = value
        s.low, s.high = value if s.low >= value else -INF, value if s.high <= value else INF


class AlphaBeta(Minimax):
    def solve(self) -> Call[Result]:
        return self.from_root(*map(Bound, self.settings.window))

    def reaches(self, value: Score, limit: Score) -> bool:
        return self.settings.prune.reaches(value, limit)

    def tighten(self, s: State, edge: int, child: Result, maximising: bool) -> bool:
        assert s.alpha and s.beta
        v = child.value
        if v > s.alpha.value if maximising else v < s.beta.value:
            bound = Bound(v, Reason.PLAY, s.node, edge, child.leaf, s.visit, child.estimated)
            s.alpha, s.beta = (bound, s.beta) if maximising else (s.alpha, bound)
        return self.reaches(v, s.beta.value) if maximising else self.reaches(s.alpha.value, v)

    def returned(self, s: State, leaf: int, alpha: Bound | None, beta: Bound | None) -> tuple[Score, int]:
        assert alpha and beta and s.value is not None
        if self.settings.fail is Fail.HARD and not alpha.value <= s.value <= beta.value:
            nearest = alpha if s.value < alpha.value else beta
            return nearest.value, nearest.leaf
        return s.value, leaf


def ending(game: Game, result: Result) -> Event:
    value, low, high, _, estimated, move = result
    return Event(Kind.END, node=game.root, move=move, value=value, low=low, high=high, estimated=estimated)
