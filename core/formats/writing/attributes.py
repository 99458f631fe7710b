"""A game as named texts, for the formats that take any attribute. The builder reads them back exactly."""

from plyground.core.formats.drafts.vocabulary import UNKNOWN
from plyground.core.game.model import Game
from plyground.core.game.scores import score_text


def node_attributes(game: Game, node: int) -> dict[str, str]:
    attributes = {"name": game.names[node], "player": game.player(node).word}
    if game.is_leaf(node):
        score = game.scores[node]
        attributes["score"] = UNKNOWN if score is None else score_text(score)
    if (estimate := game.estimates[node]) is not None:
        attributes["estimate"] = score_text(estimate)
    return attributes


def move_attributes(game: Game, node: int, edge: int) -> dict[str, str]:
    attributes = {"move": game.labels[edge]}
    if game.is_chance(node):
        share = game.probabilities[edge]
        attributes["probability"] = UNKNOWN if share is None else score_text(share)
    return attributes
