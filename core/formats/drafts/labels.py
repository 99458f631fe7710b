"""Takes apart text written for the eye, such as `B (min)  v=3  α=-inf`, into a name and fields."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from plyground.core.formats.drafts import vocabulary as terms
from plyground.core.progress import tracked

_PAIR = re.compile(
    r"(?<![\w.])(?P<key>[^\W\d]\w*+)(?:[ \t]*+(?P<sign>[=:])[ \t]*+|\s++)"
    r"(?=(?P<value>(?:[^\s,;|()\[\]{}=:]|,(?=\d))++)(?![ \t]*[=:]))"
)
_WINDOW = re.compile(rf"[\[(] *{terms.NUMBER} *[,;] *{terms.NUMBER} *[\])]")
_TOKEN = re.compile(r"(?:[≤≥<>]=? ?(?=[-−\d]))?(?:[^\s,;|()\[\]{}=:]|(?<=\d),(?=\d))+")
_FIELDS = frozenset((*terms.SCORE, *terms.NOT_SCORES, "name", "id", "winner")) - {
    *("leaf", "terminal", "root", "start", "x", "y"),
    *terms.IS_PLAYER,
    *terms.PARENT,
}
_COUNTS_OFF = ("node", "state", "position", "child", "move", "action", "option", "branch")
_BOUND = re.compile(r"[≤≥<>]=? ?[-−\d].*|[-−]?\d[\d.]*,[\d,.]+")
_ARROWS = ("->", "=>", "→", "-", "–", "—")


class Label(NamedTuple):
    name: str
    fields: Mapping[str, str]


def parse_labels(texts: Sequence[str], bare_key: str, score_words: Container[str]) -> list[Label]:
    """A lone number goes under `bare_key`. All are read together: `v: 3` is a field only if many have it."""
    leading: Counter[str] = Counter()
    later: Counter[str] = Counter()
    distinct = Counter(texts)
    for text, times in tracked(distinct.items(), "Reading labels"):
        start = _start(text)
        for match in _PAIR.finditer(text) if "=" in text or ":" in text else ():
            key = terms.normal(match["key"])
            if match["sign"] and not terms.names_a_kind(key) and not _is_sure(key):
                (leading if match.start() == start else later)[key] += times
    first_keys = {key for key, times in leading.items() if len(leading) == 1 and times > 1}
    later_keys = first_keys | {key for key, times in later.items() if times > 1}
    labels = {
        text: _parse(text, bare_key, score_words, first_keys, later_keys)
        for text in tracked(distinct, "Reading labels")
    }
    return [labels[text] for text in texts]


def _start(text: str) -> int:
    return len(text) - len(text.lstrip(" \n([{"))


def _is_sure(key: str) -> bool:
    """A single Latin letter may as well be the name of a node."""
    return key in _FIELDS and (len(key) > 1 or not key.isascii())


def _parse(
    text: str, bare_key: str, score_words: Container[str], first_keys: set[str], later_keys: set[str]
) -> Label:
    if not text:
        return Label("", {})
    fields: dict[str, str] = {}
    kept, start, end = [], _start(text), 0
    text = _WINDOW.sub(lambda match: " " * len(match[0]), text)
    for match in _PAIR.finditer(text):
        key, value = terms.normal(match["key"]), match["value"]
        leads = match.start() == start
        if not match["sign"] and "\n" in match[0] and text[match.start() - 1 : match.start()].strip("\n"):
            # Only a key with a line to itself, as in a table, has its value on the next.
            is_field = False
        elif not match["sign"]:
            is_field = len(key) > 1 and key in _FIELDS and key not in _COUNTS_OFF and terms.is_number(value)
        elif _is_sure(key):
            is_field = not (key in _COUNTS_OFF and leads and terms.is_number(value) and key != "move")
        else:
            assigned = (
                match["sign"] == "="
                and not terms.names_a_kind(key)
                and (key in _FIELDS or end or key in ("d", "n", "q", "w"))
            )
            is_field = key in first_keys if leads else key in later_keys or bool(assigned)
        if is_field and match.start() >= end:
            fields[match["key"]] = value
            kept.append(text[end : match.start()])
            end = match.end("value")
    return _sort_words("\n".join([*kept, text[end:]]), fields, bare_key, score_words)


def _sort_words(text: str, fields: dict[str, str], bare_key: str, score_words: Container[str]) -> Label:
    """What is left beside the `key: value` pairs is the player, a lone number or the name."""
    words, numbers = [], []
    for line in text.split("\n"):
        tokens = list(_TOKEN.finditer(line))
        is_board = sum(terms.is_number(token[0]) for token in tokens) > 2
        for place, token in enumerate(tokens):
            word = token[0]
            before = tokens[place - 1][0].lower() if place else ""
            after = tokens[place + 1][0].lower() if place + 1 < len(tokens) else ""
            names = line[token.end() : token.end() + 1] == ":" or (
                before in _COUNTS_OFF and line[tokens[place - 1].end() : token.start()].isspace()
            )
            if terms.player_named(word) is not None:
                fields["player"] = word
            elif terms.is_number(word) and after in terms.VISITS:
                fields[after] = word
            elif word.endswith("%") and terms.is_number(word[:-1]):
                fields["probability"] = word
            elif not (is_board or names) and _is_score(word, not after, score_words):
                numbers.append(word)
            elif word not in _ARROWS and word != "?":
                words.append(word)
    if len(numbers) == 1:
        fields[bare_key] = numbers[0]
    else:
        fields |= {f"{bare_key} {place}": number for place, number in enumerate(numbers, 1)}
    name = " ".join(words if fields else text.split())
    return Label("" if name == "?" or name.lower() in terms.LEAF_WORDS else fields.pop("name", name), fields)


def _is_score(word: str, is_last: bool, score_words: Container[str]) -> bool:
    return terms.is_number(word) or bool(_BOUND.fullmatch(word)) or (is_last and word.lower() in score_words)
