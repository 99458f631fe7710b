"""A loop over the first moves that lies outside the log: what its calls prove about the choice."""

from plyground.core.trace.auditing.proof import Proof
from plyground.core.trace.calls import Call, Log
from plyground.core.words import listed, shortened

_MOST_NAMED = 8


def open_choice(proof: Proof, is_sound: bool) -> str:
    """Sentences, if there may be such a loop. Unless the log `is_sound`, there is more urgent news."""
    log = proof.log
    if not log.starts_below_root or any(top.best is not None and top.move is None for top in log.tops):
        return ""
    text = "The choice among the outermost calls is not in the log, so it is not checked"
    if not is_sound:
        return f"{text}."
    text += ": for that, let the recorded function return its move too, and call it once on the root."
    return f"{text} {_ranking(proof)}".rstrip()


def _ranking(proof: Proof) -> str:
    """The numbers are the opponent's, so the lowest is best."""
    if not (moves := _last_round(proof.log)):
        return ""
    # Without a count of moves, only the window tells whether a call may have been cut off.
    is_counted = all(call.moves is not None for call in proof.log.calls)
    spans = [proof.evidence.span(top) if is_counted else top.claim for top in moves]
    least = min(low for low, _ in spans)
    best = [top for top, (_, high) in zip(moves, spans, strict=True) if high <= least]
    ties = [top for top, (low, high) in zip(moves, spans, strict=True) if low == least < high]
    if not best:
        return ""
    text = f"Proved best among them: {_named(best)}."
    if ties:
        text += f" Tied only as a bound, and perhaps worse: {_named(ties)}. Keep the first on a tie."
    return text


def _last_round(log: Log) -> list[Call]:
    """The latest search of each move, if all the outermost calls are moves from one position."""
    last, latest = log.tops[-1], dict[str, Call]()
    for top in log.tops:
        if top.move is None or top.value is None or not top.windowed or top.maximising != last.maximising:
            return []
        if (earlier := latest.get(top.move)) and (top.id is None or top.id != earlier.id):
            return []
        latest[top.move] = top
    moves = list(latest.values())
    return moves if len(moves) > 1 and all(top.depth == last.depth for top in moves) else []


def _named(moves: list[Call]) -> str:
    names = [f"“{shortened(top.move or '', 20)}”" for top in moves[:_MOST_NAMED]]
    return listed(names, _MOST_NAMED, len(moves))
