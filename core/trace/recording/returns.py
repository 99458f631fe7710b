"""Follows what a function returns back through its assignments, to where the parts come from."""

import ast
from collections import defaultdict
from collections.abc import Iterator


class Returns:
    def __init__(self, function: ast.AST) -> None:
        self.function = function
        self._assigned: defaultdict[str, list[ast.expr]] = defaultdict(list)
        for node in ast.walk(function):
            if isinstance(node, ast.Assign):
                self._assign(node.targets[0], node.value)
            elif isinstance(node, ast.AnnAssign) and node.value:
                self._assign(node.target, node.value)

    def tuples(self) -> Iterator[list[ast.expr]]:
        """The parts of each tuple that it may return."""
        for node in ast.walk(self.function):
            if isinstance(node, ast.Return) and node.value:
                yield from self._tuples_in(node.value, frozenset())

    def sources(self, node: ast.expr, seen: frozenset[str] = frozenset()) -> Iterator[ast.expr]:
        """Every expression whose value this one may have, unchanged. It comes last itself."""
        inner: list[ast.expr] = []
        match node:
            case ast.Name(id=name) if name not in seen:
                inner, seen = self._assigned[name], seen | {name}
            case ast.IfExp():
                inner = [node.body, node.orelse]
            case ast.Call(
                func=ast.Name(id="max" | "min"), args=[ast.GeneratorExp() | ast.ListComp() as each]
            ):
                inner = [each.elt]
            case ast.Call(func=ast.Name(id="max" | "min"), args=[_, _, *_]):
                inner = node.args
            case ast.Subscript(slice=ast.Constant(value=int(place))):
                inner = [parts[place] for parts in self._tuples_in(node.value, seen) if place < len(parts)]
                # Its parts may refer back to it, as in `best = best[0], value`.
                seen |= {name.id for name in ast.walk(node.value) if isinstance(name, ast.Name)}
        for source in inner:
            yield from self.sources(source, seen)
        yield node

    def _tuples_in(self, node: ast.expr, seen: frozenset[str]) -> Iterator[list[ast.expr]]:
        return (each.elts for each in self.sources(node, seen) if isinstance(each, ast.Tuple | ast.List))

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self._assigned[target.id].append(value)
        elif isinstance(target, ast.Tuple):
            for place, part in enumerate(target.elts):
                self._assign(part, ast.Subscript(value, ast.Constant(place)))
