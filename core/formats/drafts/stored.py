"""Compares the values that a file stores on inner nodes with our own."""

from collections.abc import Mapping
from fractions import Fraction

from plyground.core.game.model import Game, Player
from plyground.core.game.scores import INF, Score, exact_decimal
from plyground.core.progress import tracked
from plyground.core.solver.solution import Solution


def disagreeing(solution: Solution, stored: Mapping[int, Score]) -> list[int]:
    """The nodes whose stored value cannot be the true one."""
    game = solution.game
    averages = bool((game.players == Player.CHANCE).any())
    wrong = []
    for node, value in tracked(stored.items(), "Checking stored values", len(stored)):
        low, high = solution.bounds(node)
        if not low <= value <= high and not (averages and low == high and _rounds_to(low, value)):
            wrong.append(node)
    return wrong


def beyond_bounds(solution: Solution, stored: Mapping[int, Score], nodes: list[int]) -> list[int]:
    """Those that alpha-beta does not explain: outside its window it may return a bound for the value."""
    alphas, betas = _windows(solution.game, solution)
    wrong = []
    for node in nodes:
        low, high = solution.bounds(node)
        if not (low <= stored[node] <= alphas[node] or betas[node] <= stored[node] <= high):
            wrong.append(node)
    return wrong


def _windows(game: Game, solution: Solution) -> tuple[list[Score], list[Score]]:
    """The narrowest window with which a search in move order can reach each node."""
    alphas: list[Score] = [-INF] * len(game)
    betas: list[Score] = [INF] * len(game)
    for node in tracked(game.graph.layers.order.tolist(), "Checking stored values", len(game)):
        alpha, beta, player = alphas[node], betas[node], game.player(node)
        for child in game.children(node) if player is not Player.CHANCE else ():
            alphas[child], betas[child] = max(alphas[child], alpha), min(betas[child], beta)
            low, high = solution.bounds(child)
            if player is Player.MAX:
                alpha = max(alpha, low)
            else:
                beta = min(beta, high)
    return alphas, betas


def _rounds_to(exact: Score, printed: Score) -> bool:
    if isinstance(exact, float) or isinstance(printed, float):
        return False
    places = len((exact_decimal(printed) or "").partition(".")[2])
    last_digit = Fraction(1, 2 * 10**places) if places else 0
    return abs(Fraction(exact - printed)) <= max(
        last_digit, abs(Fraction(exact)) / 10**9, Fraction(1, 10**12)
    )
