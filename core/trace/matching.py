"""Finds a log's calls in a game that was made elsewhere. A doubtful match is no match."""

from functools import lru_cache

from plyground.core.game.model import Game
from plyground.core.progress import tracked
from plyground.core.search.events import NONE
from plyground.core.trace.calls import Call, Log

_STAGE = "Finding the calls in the game"
_PUNCTUATION = str.maketrans("", "", "()[]'\" ")


def matched_nodes(log: Log, game: Game) -> list[int]:
    """By call, the game's node or NONE. Below the top, names must fit every call or they count for none."""
    starts = [NONE] * len(log.calls)
    for top in log.tops:
        starts[top.index] = start_of(log, game, top)
    if any(starts[top.index] == NONE for top in log.tops) and (nodes := _from_the_first_moves(log, game)):
        return nodes
    for by_move in (False, True):
        if nodes := _followed(log, game, starts.copy(), by_move):
            return nodes
    return starts


def start_of(log: Log, game: Game, top: Call) -> int:
    """The node with the call's id; else the root, if the log has one start and that has as many moves."""
    if named := game.find([] if top.id is None else [top.id]):
        return named[0]
    moves = top.searched if top.moves is None else top.moves
    has_one_root = top.node == log.tops[0].node == log.tops[-1].node
    return game.root if len(game) and has_one_root and moves == len(game.children(game.root)) else NONE


def _from_the_first_moves(log: Log, game: Game) -> list[int] | None:
    """For a loop over the root's moves that lies outside the log."""
    if not len(game):
        return None
    ways, starts = _by_move(game, game.root), [NONE] * len(log.calls)
    for top in log.tops:
        starts[top.index] = _way(ways, top.move)
    tops = {(starts[top.index], top.id) for top in log.tops}
    targets = set(game.children(game.root))
    if {node for node, _ in tops} != targets or len(tops) != len(targets):
        return None
    nodes = _followed(log, game, starts, by_move=True)
    return nodes if nodes and _has_its_shape(log, game, nodes) else None


def _has_its_shape(log: Log, game: Game, nodes: list[int]) -> bool:
    """A later position may offer the same moves as the first, as in Connect Four, but ends elsewhere."""
    searched = {call.node for call in log.calls if call.searched}
    for call in tracked(log.calls, _STAGE, len(log.calls)):
        if (node := nodes[call.index]) == NONE:
            return False
        if game.is_cut_off(node) or call.value is None:
            continue
        count = len(game.graph.edges(node))
        if call.searched:
            if call.moves not in (None, count):
                return False
        elif count and not (call.moves or call.hits or call.depth == 0 or call.node in searched):
            return False
    return True


def _followed(log: Log, game: Game, nodes: list[int], by_move: bool) -> list[int] | None:
    for call in tracked(log.calls, _STAGE, len(log.calls)):
        node = nodes[call.index]
        if node == NONE or not call.searched or game.is_leaf(node):
            continue
        ways = _by_move(game, node) if by_move else _by_name(game, node)
        for child in log.children(call):
            target = _way(ways, child.move) if by_move else ways.get(child.id or "", NONE)
            if target == NONE:
                return None
            nodes[child.index] = target
    return nodes


def _by_name(game: Game, node: int) -> dict[str, int]:
    columns = game.names, game.ids
    return {name: target for column in columns for target in game.children(node) if (name := column[target])}


def _by_move(game: Game, node: int) -> dict[str, int]:
    """By label, and by bare label. One that leads two ways leads nowhere."""
    ways: dict[str, int] = {}
    for edge, target in zip(game.graph.edges(node), game.children(node), strict=True):
        for label in (game.labels[edge], _bare(game.labels[edge])):
            if label and ways.setdefault(label, target) != target:
                ways[label] = NONE
    return ways


def _way(ways: dict[str, int], move: str | None) -> int:
    return NONE if move is None else ways.get(move, ways.get(_bare(move), NONE))


@lru_cache(maxsize=4096)
def _bare(move: str) -> str:
    """Rules write a move as `(0, 1)`, and the recorder as `0, 1`."""
    return move.translate(_PUNCTUATION)
