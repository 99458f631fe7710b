import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtWidgets import QWidget

from plyground.core.commands.runner import run
from plyground.core.errors import Cancelled, FileError
from plyground.core.formats.files import read_file, write_file
from plyground.core.generating import variants
from plyground.core.practice.conventions import Conventions, Level
from plyground.core.practice.recipe import Recipe
from plyground.core.progress import Progress, watched_by
from plyground.core.search.settings import Fail, Order, Prune
from plyground.gui.commands.exercise import EXERCISE
from plyground.gui.exams.dialog import ExerciseDialog
from plyground.gui.exams.folder import write_exam
from plyground.gui.exams.paper import Paper
from plyground.gui.painting import painter

UNUSUAL = Recipe(
    depth=4,
    branching=2,
    lowest=-3,
    highest=20,
    least_cutoffs=2,
    most_cutoffs=3,
    deep_cutoff=True,
    conventions=Conventions(Prune.STRICT, Fail.HARD, Order.RIGHT_TO_LEFT),
    level=Level.WINDOWS,
)


def page_sizes(path):
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", path.read_bytes())
    return [(round(float(width)), round(float(height))) for width, height in boxes]


def test_the_command_writes_what_its_flags_ask_for(qapp, tmp_path, capsys):
    flags = (
        "--seed 4 --count 2 --depth 4 --branching 2 --lowest -3 --highest 20 --cutoffs 2-3 --deep-cutoff "
        "--prune strict --fail hard --order right-to-left --level windows --paper letter --json"
    )
    assert run(["exercise", *flags.split(), "-o", str(tmp_path)], [EXERCISE], EXERCISE._replace(name="")) == 0
    written = json.loads(capsys.readouterr().out)["exercises"]
    assert [read_file(tmp_path / path).document for path in written] == variants(UNUSUAL, 4, 2)
    assert page_sizes(tmp_path / "sheets.pdf") == page_sizes(tmp_path / "keys.pdf") == [(612, 792)] * 2


def test_a_wide_tree_turns_the_page_and_one_too_wide_is_warned_of(qapp, tmp_path):
    written = write_exam(tmp_path, Recipe(), 1, 1)
    assert (page_sizes(written.sheets), written.warnings) == ([(842, 595)], [])
    assert "so wide" in write_exam(tmp_path, Recipe(depth=4), 1, 1).warnings[0]


def test_every_probability_is_printed(qapp, tmp_path, monkeypatch):
    printed = []
    monkeypatch.setattr(painter, "write", lambda _, text, *rest: printed.append(text))
    write_exam(tmp_path, Recipe(depth=2, branching=6, chance=True), 1, 1)
    assert len(printed) == 2 * 36
    assert sum(map(Fraction, printed)) == 2 * 6


def test_answers_are_never_overwritten(qapp, tmp_path):
    [path] = write_exam(tmp_path, Recipe(depth=2), 1, 1).exercises
    document = read_file(path).document
    answer = document.exercise.answer.with_value(document.game, 0, "3")
    write_file(replace(document, exercise=replace(document.exercise, answer=answer)), path)
    with pytest.raises(FileError, match="there are answers in exercise-01"):
        write_exam(tmp_path, Recipe(depth=2), 2, 1)
    assert read_file(path).document.exercise.answer == answer


def test_cancelling_writes_nothing(qapp, tmp_path):
    with watched_by(Progress(cancelled=True)), pytest.raises(Cancelled):
        write_exam(tmp_path / "exam", Recipe(), 1, 3)
    assert not list(tmp_path.iterdir())


def test_the_dialog(qtbot):
    qtbot.addWidget(parent := QWidget())
    dialog = ExerciseDialog(parent, UNUSUAL)
    dialog.numbers["depth"].setValue(3)
    assert "depth of at least 4" in dialog.complaint.text() and not dialog.practise_button.isEnabled()
    dialog.numbers["depth"].setValue(4)
    dialog.seed.setValue(12)
    dialog.practise_button.click()
    assert dialog.result() and dialog.request[:3] == (UNUSUAL, 12, 0)
    dialog.choices["paper"].setCurrentText("Letter")
    dialog.write_button.click()
    assert dialog.request == (UNUSUAL, 12, 4, Paper.LETTER)
