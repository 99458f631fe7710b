"""What the tests of bad input share, here and in tests/trace: caps on memory and time, and mutation.

PLYGROUND_FUZZ=100 makes each fuzz a hundred times as long.
"""

import json
import os
import random
import re
import runpy
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from io import BytesIO, TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from plyground.core.commands.runner import run
from plyground.core.commands.table import COMMANDS

MOST_BYTES = 1 << 30
MOST_CPU_SECONDS = 10
LONGEST_LINE = 2000
AWKWARD = [
    *("0", "-1", "1", "2", "0.5", "999999999", "1e308", "1e999", "1e999999999", "1/0", "1/3", "9" * 400),
    *(
        "inf",
        "-inf",
        "nan",
        "null",
        "true",
        "",
        " ",
        "\n",
        "\0",
        "²",
        "٣",
        "\\ud800",
        "[]",
        "{}",
        *'"\\,:=(/',
    ),
]


def check_capped(file, name):
    """`CASES[name]` of that file is a function, and a pattern for the text that it should give."""
    pytest.importorskip("resource")
    expected, said = _outcomes(file)[name]
    assert re.search(expected, said), said[:LONGEST_LINE]
    assert max(map(len, said.splitlines())) <= LONGEST_LINE


def plyground(*arguments):
    """All that the command prints."""
    printed = TextIOWrapper(BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(printed), redirect_stderr(printed):
        run(arguments, COMMANDS, COMMANDS[0]._replace(name=""))
    return printed.buffer.getvalue().decode()


def seeded(count):
    return (random.Random(seed) for seed in range(count * int(os.environ.get("PLYGROUND_FUZZ") or 1)))


def mutated(text, rng, words=()):
    """With a few of its words and signs replaced, dropped or repeated."""
    parts = re.findall(r"[\w.]+|.", text, re.DOTALL)
    for _ in range(rng.randint(1, 3)):
        start, other = rng.randrange(len(parts) + 1), rng.choice([*AWKWARD, *words])
        some = parts[start : start + rng.choice([1, 1, 1, 2, 8])]
        copied = rng.choice(parts or [""])
        parts[start : start + len(some)] = rng.choice([[other], [other, *some], [copied], [], some * 2])
    return "".join(parts)


@cache
def _outcomes(file):
    # Each thread of numpy's would take address space.
    settings = {"PYTHONPATH": str(Path(__file__).parents[1]), "OPENBLAS_NUM_THREADS": "1"}
    with TemporaryDirectory() as folder:
        command = [sys.executable, __file__, file]
        subprocess.run(command, cwd=folder, env=os.environ | settings, check=True)
        return json.loads(Path(folder, "outcomes").read_text())


def _capped(case):
    import resource

    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
            if sys.platform == "linux":
                resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
            Path("said").write_text(json.dumps(case()))
        except BaseException as error:
            Path("said").write_text(json.dumps(f"crashed with {type(error).__name__}"))
        finally:
            os._exit(0)
    return "ran out of time" if os.waitpid(child, 0)[1] else json.loads(Path("said").read_text())


if __name__ == "__main__":
    cases = runpy.run_path(sys.argv[1])["CASES"]
    outcomes = {name: (expected, _capped(case)) for name, (case, expected) in cases.items()}
    Path("outcomes").write_text(json.dumps(outcomes))
