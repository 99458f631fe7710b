"""`plyground exercise`: seeded exercises, with sheets and keys, and no display."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from plyground.core.commands.output import add_json_argument, report
from plyground.core.commands.runner import Command
from plyground.core.document import Document
from plyground.core.formats.reading import Reading
from plyground.core.practice.conventions import Conventions, Level
from plyground.core.practice.recipe import SWITCHES, Recipe
from plyground.core.search.settings import Fail, Order, Prune
from plyground.core.words import counted
from plyground.gui.exams.paper import Paper
from plyground.gui.preflight import importing_qt

_NUMBERS = {
    "depth": "moves from the root to the leaves",
    "branching": "moves at each node",
    "lowest": "the lowest score",
    "highest": "the highest score",
}


def _add_arguments(parser: ArgumentParser) -> None:
    usual, default = Recipe(), " (default %(default)s)"
    parser.add_argument("-o", "--out", metavar="DIR", type=Path, required=True, help="the folder to write")
    parser.add_argument("--seed", metavar="S", type=int, default=1, help="repeats an exam" + default)
    parser.add_argument("--count", metavar="N", type=int, default=1, help="different variants" + default)
    for name, about in _NUMBERS.items():
        parser.add_argument(
            f"--{name}", metavar="N", type=int, default=getattr(usual, name), help=about + default
        )
    parser.add_argument(
        "--cutoffs", metavar="N", type=_span, default=(0, None), help="how many: 3, 2-4, or 2- for 2 or more"
    )
    for name, about in SWITCHES.items():
        parser.add_argument(f"--{name.replace('_', '-')}", action="store_true", help=about)
    for name, first, about in (
        ("prune", Prune.EQUAL, "whether a value equal to the bound cuts off"),
        ("fail", Fail.SOFT, "whether a value outside the window is returned"),
        ("order", Order.LEFT_TO_RIGHT, "how the moves are taken"),
        ("level", Level.VALUES, "windows also asks for α and β"),
        ("paper", Paper.A4, "of the PDFs"),
    ):
        parser.add_argument(
            f"--{name}", choices=list(map(str, type(first))), default=first, help=about + default
        )
    add_json_argument(parser)


def _span(text: str) -> tuple[int, int | None]:
    if not (match := re.fullmatch(r"([0-9]{1,6})(-([0-9]{1,6})?)?", text)):
        raise ArgumentTypeError("give a number or a range, such as 3, 2-4 or 2-")
    least = int(match[1])
    return least, int(match[3]) if match[3] else None if match[2] else least


def _run(arguments: Namespace) -> int:
    recipe = Recipe(
        **{name: getattr(arguments, name) for name in (*_NUMBERS, *SWITCHES)},
        least_cutoffs=arguments.cutoffs[0],
        most_cutoffs=arguments.cutoffs[1],
        conventions=Conventions(Prune(arguments.prune), Fail(arguments.fail), Order(arguments.order)),
        level=Level(arguments.level),
    )
    recipe.check()
    with importing_qt():
        from plyground.gui.application import start_application
        from plyground.gui.exams.folder import write_exam

    start_application(offscreen=True)
    written = write_exam(arguments.out, recipe, arguments.seed, arguments.count, Paper(arguments.paper))
    data = {
        "exercises": list(map(str, written.exercises)),
        "sheets": str(written.sheets),
        "keys": str(written.keys),
    }
    files = f"{counted(arguments.count, 'exercise')}, {written.sheets.name} and {written.keys.name}"
    report(
        arguments, Reading(Document(), "plyg"), data, [f"Wrote {files} to {arguments.out}"], written.warnings
    )
    return 0


EXERCISE = Command("exercise", "Make exercises, with PDFs of the sheets and the keys.", _add_arguments, _run)
