"""The entry point. Qt is imported only by the commands that draw."""

import sys

from plyground.core.commands import runner
from plyground.gui.commands.window import WINDOW


def main() -> int:
    # With no arguments it can only be the window, which should not wait for the other commands to load.
    return runner.run(sys.argv[1:], commands() if sys.argv[1:] else [], default=WINDOW)


def commands() -> list[runner.Command]:
    from plyground.core.commands.table import COMMANDS
    from plyground.gui.commands.exercise import EXERCISE
    from plyground.gui.commands.launcher import LAUNCHER
    from plyground.gui.commands.render import RENDER

    return [*COMMANDS, RENDER, EXERCISE, LAUNCHER]
