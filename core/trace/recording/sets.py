"""Puts the sets in a repr in order. Python writes equal sets in different orders, by how they were made."""

import re

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[(\[{}\])]|, """)


def with_sorted_sets(text: str, openings: tuple[str, ...]) -> str:
    """Only braces that follow one of the `openings` are known to hold a set.

    >>> with_sorted_sets("Pos(cells=frozenset({(1, 0), (0, 2)}), stack={2, 1})", ("frozenset(",))
    'Pos(cells=frozenset({(0, 2), (1, 0)}), stack={2, 1})'
    """
    if not any(opening + "{" in text for opening in openings):
        return text
    # For each open bracket, whether it is a set's, and its items so far.
    stack: list[tuple[bool, list[str]]] = [(False, [""])]
    end = 0
    for match in _TOKEN.finditer(text):
        token, (is_set, items) = match[0], stack[-1]
        items[-1] += text[end : match.start()]
        end = match.end()
        if token == ", ":
            items.append("")
        elif token in ("(", "[", "{"):
            stack.append((token == "{" and text.endswith(openings, 0, match.start()), [""]))
            items[-1] += token
        elif token in (")", "]", "}") and len(stack) > 1:
            stack.pop()
            stack[-1][1][-1] += ", ".join(sorted(items) if is_set else items) + token
        else:
            items[-1] += token
    return ", ".join(stack[0][1]) + text[end:] if len(stack) == 1 else text
