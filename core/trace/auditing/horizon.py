"""Where a true game is cut off at a depth. Its estimates there are opinions, not facts."""

from plyground.core.game.model import Game
from plyground.core.game.problems import cut_off_leaves
from plyground.core.trace.calls import Call, Log
from plyground.core.words import counted


class Horizon:
    def __init__(self, log: Log, game: Game, nodes: list[int]) -> None:
        """`nodes` are by call those of the game."""
        self.cut_offs = frozenset(cut_off_leaves(game).tolist())
        at_it = [call for call in log.calls if nodes[call.index] in self.cut_offs] if self.cut_offs else []
        self.guesses: list[Call] = [
            call for call in at_it if not (call.searched or call.hits or call.value is None)
        ]
        """The calls that give the engine's own estimate at a cut-off."""
        self.beyond = [range(call.index + 1, call.end) for call in at_it if call.searched]
        """The indices of the calls below one."""

    @property
    def depth_note(self) -> str:
        calls = counted(sum(map(len, self.beyond)), "call")
        return f"The game is cut off above {calls} of the log. Give it a greater depth to compare them."
