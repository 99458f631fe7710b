"""The usual misunderstandings. Each is a faulty search, whose key is compared with the student's marks."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

import numpy as np

from plyground.core.game.model import Game, Player
from plyground.core.game.scores import INF
from plyground.core.practice.answer import Answer
from plyground.core.practice.conventions import Conventions
from plyground.core.practice.exercise import Exercise
from plyground.core.practice.key import Ask, Fact, Key, window_at
from plyground.core.search.depth_first import AlphaBeta, Result, State
from plyground.core.search.events import Bound
from plyground.core.search.settings import Prune, Settings
from plyground.core.search.stream import Call, events_of


class Misunderstanding(StrEnum):
    """The value is a short name, and `advice` a sentence or two for the student."""

    OTHER_RULE = "the other pruning rule"
    OTHER_FAIL = "fail-soft and fail-hard confused"
    OTHER_ORDER = "moves taken in the other order"
    SWAPPED = "players swapped"
    FORGOTTEN = "a bound from higher up forgotten"
    UPWARDS = "α or β passed upwards"
    LATE_WINDOW = "α and β taken at the end"
    UNWEIGHTED = "probabilities ignored"

    def advice(self, conventions: Conventions) -> str:
        if self is not Misunderstanding.OTHER_RULE:
            return _ADVICE[self]
        if conventions.prune is Prune.EQUAL:
            return "Your answer here would be right under strict pruning, where a tie does not cut."
        return "Your answer here would be right under pruning on equality, where a tie cuts too."

    def rules_followed(self, conventions: Conventions) -> Conventions | None:
        """The student's, if they may just be another course's."""
        if self is Misunderstanding.OTHER_RULE:
            return conventions.other_prune
        return conventions.other_fail if self is Misunderstanding.OTHER_FAIL else None


_ADVICE = {
    Misunderstanding.OTHER_FAIL: (
        "Fail-soft returns the best value found, even outside the window. Fail-hard returns α or β instead."
    ),
    Misunderstanding.OTHER_ORDER: "Your marks fit a search that takes the moves in the opposite order.",
    Misunderstanding.SWAPPED: (
        "You may have swapped the players: MAX takes the highest value, and MIN the lowest."
    ),
    Misunderstanding.FORGOTTEN: ("You may have forgotten that α and β are handed down through every level."),
    Misunderstanding.UPWARDS: (
        "You may have passed α or β upwards. They only travel down: a node hands back nothing but its value."
    ),
    Misunderstanding.LATE_WINDOW: "You gave the node’s final α and β, not those that it is called with.",
    Misunderstanding.UNWEIGHTED: "You took the plain average. Each outcome counts by its probability.",
}


class _Forgetful(AlphaBeta):
    """Hands down only the bound that the node has found itself."""

    def try_move(self, s: State, edge: int, first: bool) -> Call[Result]:
        alpha, beta = Bound(-INF), Bound(INF)
        if s.value is not None:
            maximising = self.game.player(s.node) is Player.MAX
            alpha, beta = (Bound(s.value), beta) if maximising else (alpha, Bound(s.value))
        return self.descend(s, edge, alpha, beta)


class _Leaky(AlphaBeta):
    """Takes over the child's last α (or β), where the node should have left its own alone."""

    def __init__(self, game: Game, settings: Settings) -> None:
        super().__init__(game, settings)
        self._states: dict[int, State] = {}

    def value(self, s: State) -> Call[Result]:
        self._states[s.edge] = s
        return super().value(s)

    def tighten(self, s: State, edge: int, child: Result, maximising: bool) -> bool:
        enough, below = super().tighten(s, edge, child, maximising), self._states[edge]
        s.alpha, s.beta = (s.alpha, below.beta) if maximising else (below.alpha, s.beta)
        return enough


def recognise(key: Key, exercise: Exercise, mistake: Fact) -> tuple[Misunderstanding | None, bool]:
    """What explains the first mistake, and whether it explains every mark of a finished answer."""
    answer, faulty = exercise.answer, list(_faulty_keys(key, exercise))
    for kind, other in faulty:
        if all(other.judge(fact, answer) for fact in other.facts):
            return kind, True
    so_far = {_place(fact) for fact in key.facts[: key.facts.index(mistake) + 1]}
    for kind, other in faulty:
        verdicts = {_place(fact): other.judge(fact, answer) for fact in other.facts if _place(fact) in so_far}
        # One mark that fits the opposite order is too likely to be chance.
        fits = kind is not Misunderstanding.OTHER_ORDER and False not in verdicts.values()
        if fits and verdicts.get(_place(mistake)):
            return kind, False
    return _slip(key, answer, mistake), False


def _faulty_keys(key: Key, exercise: Exercise) -> Iterator[tuple[Misunderstanding, Key]]:
    game, conventions = key.game, exercise.conventions
    if key.prunes:
        yield Misunderstanding.OTHER_RULE, Key(game, replace(exercise, conventions=conventions.other_prune))
        yield Misunderstanding.OTHER_FAIL, Key(game, replace(exercise, conventions=conventions.other_fail))
        for kind, search in ((Misunderstanding.FORGOTTEN, _Forgetful), (Misunderstanding.UPWARDS, _Leaky)):
            yield kind, Key(game, exercise, events_of(search.run(game, conventions.settings)))
    # An answer with no cutoffs often fits the other order, but says nothing about it.
    if key.prunes and exercise.answer.pruned:
        yield Misunderstanding.OTHER_ORDER, Key(game, replace(exercise, conventions=conventions.other_order))
    # With chance, swapping can set +∞ against −∞ in an average.
    if key.prunes or not {INF, -INF} <= {*game.scores, *game.estimates}:
        swapped = np.array([Player.MIN, Player.MAX, Player.CHANCE], dtype=np.int8)[game.players]
        yield Misunderstanding.SWAPPED, Key(replace(game, players=swapped), exercise)


def _slip(key: Key, answer: Answer, mistake: Fact) -> Misunderstanding | None:
    """A misunderstanding that shows at this node alone."""
    game, node = key.game, mistake.node
    if mistake.ask is Ask.WINDOW and answer.window(game, node) == window_at(key.exits[node]):
        return Misunderstanding.LATE_WINDOW
    if mistake.ask is Ask.PRUNING and mistake.pruned:
        none_marked = not any(answer.is_pruned(game, edge) for edge in mistake.event.edges)
        return Misunderstanding.FORGOTTEN if none_marked and key.is_deep(mistake.event) else None
    claim, results = answer.value(game, node), key.results(node)
    if mistake.ask is not Ask.VALUE or claim is None or claim.number == key.result(node):
        return None
    if game.is_chance(node):
        return Misunderstanding.UNWEIGHTED if claim.number * len(results) == sum(results) else None
    worst = min(results) if game.player(node) is Player.MAX else max(results)
    return Misunderstanding.SWAPPED if claim.number == worst and len(set(results)) > 1 else None


def _place(fact: Fact) -> tuple[Ask, int, int]:
    return fact.ask, fact.node, fact.edge
