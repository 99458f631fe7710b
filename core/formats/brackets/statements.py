"""Finds the bracketed values in a text, among comments and code, and the games among those values."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from plyground.core.errors import FileError
from plyground.core.formats.brackets import shapes
from plyground.core.formats.brackets.literal import CONSTRUCTOR, CONTAINER, parse_value
from plyground.core.formats.drafts import vocabulary as terms
from plyground.core.formats.source import Source
from plyground.core.progress import checkpoint
from plyground.core.words import counted

_FILLER = re.compile(
    r"""(?:[\s,\u200b]+|(?:\#|//|%|--[ ]|;(?![ ]*\w+[ ]*=))[^\n]*|;|"""
    r'''/\*.*?(?:\*/|\Z)|""".*?""")*+''',
    re.S,
)
_START = re.compile(
    r"""(?:(?P<lisp>\((?:define|def|defvar|defparameter|setq|setf)\s+)(?P<symbol>[^\s()]+)\s+
      | (?:[\w\[\]<>]{1,40}[ ]+){0,4}(?P<name>[\w.]+)(?:\[\d*\])*
        (?:[ ]*:[^=\n]{1,80}(?==))?[ ]*(?::=|<-|[=:])\s*)?
    (?P<value>['’‘`]?(?:(?P<callee>[\w.]+)\(|[(\[{])
      | (?P<scalar>[^\s()\[\]{};\#]{1,1100}+)(?=[ \t]*(?:[;\#\n]|\Z)))""",
    re.VERBOSE,
)
_LINE_END = re.compile(r"(?:[^\S\n]|\u200b)*+(?:[,;#%\n(\[{]|//|/\*|\Z)")
_CODE = re.compile(r"^[ \t]*(?:(?:def|class|import|from|for|function|return)[ ]|print ?\()", re.M)
_GAME = re.compile(r"tree|game|graph|root|succ|adj|edges|example|problem|case|test|elements")
_GAMES = re.compile(r"(?:trees|games|examples|problems|cases|tests)$")

Statement = tuple[str, Any]


class Held(NamedTuple):
    """One game of a file."""

    title: str
    value: Any
    beside: dict[str, Any]
    """What is given apart from the moves, such as the root or a table of scores."""


def starts_with_value(source: Source) -> bool:
    """Whether the first thing in the text is a bracket, or a name given to one."""
    match = _START.match(source.text, _skip(source.text, 0))
    if not match or match["scalar"] or (match["callee"] and not _builds(match["callee"])):
        return False
    return not re.match(r"[(\[]\w+[)\]][ \t]*(?:\w|\n[ \t])", source.text[match.start() : match.start() + 80])


def has_value(source: Source) -> bool:
    return (
        re.search(r"^[ \t]*+(?:['’‘`\w]*+|[^\n=:]++[=:][ \t]*+[\w.]*+)[(\[{]", source.text, re.M) is not None
    )


def held(source: Source) -> Held:
    """The chosen game. Use it through `source.parsed`."""
    games = _games(list(_statements(source)), source)
    if not games:
        raise FileError("no game was recognised in it")
    return games[source.pick([game.title for game in games])]


def _skip(text: str, offset: int) -> int:
    match = _FILLER.match(text, offset)
    return match.end() if match else offset


def _builds(callee: str) -> bool:
    return bool(
        CONSTRUCTOR.fullmatch(callee) or CONTAINER.fullmatch(callee) or callee.lower() in ("max", "min")
    )


def _statements(source: Source) -> Iterator[Statement]:
    text, offset, skipped = source.text, 0, []
    is_code = _CODE.search(text) is not None
    while (offset := _skip(text, offset)) < len(text):
        checkpoint()
        match = _START.match(text, offset)
        name = (match["name"] or match["symbol"] or "") if match else ""
        if text[offset] in ")]}":
            if not is_code:
                raise source.error(offset, f"“{text[offset]}” closes nothing")
        elif match and _is_data(match, name, is_code, indented=text[offset - 1 : offset] in (" ", "\t")):
            value, offset = parse_value(source, match.start("value"))
            if match["lisp"] and text.startswith(")", _skip(text, offset)):
                offset = _skip(text, offset) + 1
            if not _LINE_END.match(text, offset):
                at = min(_skip(text, offset), len(text) - 1)
                cause = "closes nothing" if text[at] in ")]}" else "is out of place after the closing bracket"
                raise source.error(at, f"“{text[at]}” {cause}")
            yield name, value
            continue
        skipped.append(offset)
        offset = text.find("\n", offset) % (len(text) + 1)
    if skipped:
        lines = f"{counted(len(skipped), 'line')} of other text, from line {source.line(skipped[0])}"
        source.doubt(f"only the bracketed data was read, and not {lines}")
    if (
        re.search(r"\d, ", text)
        and re.search(r"\d,\d{3}\b", text)
        and not re.search(r"\d,(?!\d{3}\b)\S", text)
    ):
        source.doubt("every comma was read as a separator, even in what looks like 1,000")


def _is_data(match: re.Match[str], name: str, is_code: bool, indented: bool) -> bool:
    if match["scalar"]:
        return bool(name) and not (is_code and indented) and match["scalar"][0] not in ",:="
    if not is_code:
        return True
    builds = not match["callee"] or _builds(match["callee"])
    return builds and bool(name) and (not indented or bool(_GAME.search(terms.normal(name))))


def _games(statements: list[Statement], source: Source) -> list[Held]:
    named = {name: value for name, value in statements if name}
    if len(named) > 1 and shapes.is_whole(named):
        return [Held("", named, {})]
    values = [value for _, value in statements]
    if not named and len(values) > 1 and shapes.is_node_list(values):
        return [Held("", values, {})]
    games = []
    pending = _grouped(_paired(statements), source)[::-1]
    while pending:
        checkpoint()
        title, value, beside = game = pending.pop()
        if inner := _unwrapped(title, value):
            own = terms.first(value, ("title", "name")) if isinstance(value, dict) else None
            for one in reversed(_grouped(inner, source, wrapped=True)):
                title = str(own) if own and shapes.is_scalar(own) else one.title
                pending.append(Held(title, one.value, _merged(beside, one.beside, source)))
        else:
            games.append(game)
    return games


def _paired(statements: list[Statement]) -> list[Statement]:
    """`{(A,MAX),…} {(A,B),…}` is one game."""
    paired: list[Statement] = []
    for name, value in statements:
        if paired and _lists_players(paired[-1][1]) and shapes.is_pairs(value):
            nodes = [{"id": node, "player": player} for node, player in paired.pop()[1]]
            value = {"nodes": nodes, "edges": value}
        paired.append((name, value))
    return paired


def _lists_players(value: Any) -> bool:
    return shapes.is_pairs(value) and all(terms.player_named(player) is not None for _, player in value)


def _unwrapped(title: str, value: Any) -> list[Statement]:
    """The contents of a value that only wraps one game or lists several."""
    if _GAMES.search(terms.normal(title)) and not shapes.is_flat(value):
        items = value.items() if isinstance(value, dict) else (("", item) for item in value)
        return [(_GAMES.sub("", name), item) for name, item in items]
    if isinstance(value, list):
        wrappers = all(isinstance(item, dict) and _wraps(item) for item in value)
        single = len(value) == 1 and isinstance(value[0], dict)
        return [("", item) for item in value] if wrappers or single else []
    return list(value.items()) if _wraps(value) else []


def _wraps(value: dict[str, Any]) -> bool:
    inside = any(_GAME.search(terms.normal(key)) and _is_container(item) for key, item in value.items())
    if not inside or shapes.is_whole(value):
        return False
    key = shapes.children_key(shapes.normalised(value))
    return (
        key is None
        or key == "leaves"
        or (key in terms.EDGES and shapes.is_edge_list(value.get(key), sure=True))
    )


def _is_container(value: Any) -> bool:
    return isinstance(value, list | dict) and bool(value)


def _merged(outer: dict[str, Any], inner: dict[str, Any], source: Source) -> dict[str, Any]:
    """Each of many games may get its own copy of many settings."""
    source.expand(10 * (len(outer) + len(inner)))
    return outer | inner


def _grouped(statements: list[Statement], source: Source, *, wrapped: bool = False) -> list[Held]:
    """Each game with the scalars of the file, and with the tables that stand next to it."""
    scalars = {name: value for name, value in statements if not isinstance(value, list | dict)}
    containers = [(name, value) for name, value in statements if _is_container(value)]
    tables = [bool(name) and isinstance(value, dict) and shapes.is_flat(value) for name, value in containers]
    likely = [
        not table and (not name or not shapes.is_flat(value) or bool(_GAME.search(terms.normal(name))))
        for (name, value), table in zip(containers, tables, strict=True)
    ]
    called = [
        could and bool(_GAME.search(terms.normal(name)))
        for could, (name, _) in zip(likely, containers, strict=True)
    ]
    likely = called if wrapped and any(called) else likely
    if not any(likely):
        return [Held(name, value, scalars) for name, value in containers]
    games: list[Held] = []
    waiting: dict[str, Any] = {}
    tables_follow = likely[0] or sum(likely) == 1
    for (name, value), is_game in zip(containers, likely, strict=True):
        if is_game:
            games.append(Held(name, value, _merged(scalars, waiting, source)))
            waiting = {}
        elif games and tables_follow:
            games[-1].beside[name] = value
        else:
            waiting[name] = value
    return games
