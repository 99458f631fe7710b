"""Finds a log's calls in a game that was made elsewhere. A doubtful match is no match."""

from plyground.core.game.model import Game
from plyground.core.progress import tracked
from plyground.core.search.events import NONE
from plyground.core.trace.calls import Call, Log


def matched_nodes(log: Log, game: Game) -> list[int]:
    """By call, the game's node or NONE. Below the top, names must fit every call or they count for none."""
    starts = [NONE] * len(log.calls)
    for top in log.tops:
        starts[top.index] = start_of(log, game, top)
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


def _followed(log: Log, game: Game, nodes: list[int], by_move: bool) -> list[int] | None:
    for call in tracked(log.calls, "Finding the calls in the game", len(log.calls)):
        node = nodes[call.index]
        if node == NONE or not call.searched or game.is_leaf(node):
            continue
        targets = game.children(node)
        if by_move:
            ways = {
                game.labels[edge]: target
                for edge, target in zip(game.graph.edges(node), targets, strict=True)
            }
        else:
            ways = {
                name: target
                for column in (game.names, game.ids)
                for target in targets
                if (name := column[target])
            }
        for child in log.children(call):
            target = ways.get(child.move if by_move else child.id)
            if target is None:
                return None
            nodes[child.index] = target
    return nodes
