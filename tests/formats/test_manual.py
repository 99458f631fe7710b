"""The examples in docs/formats.md."""

import pytest
from formats.manual import EXAMPLES

from plyground.core import solve
from plyground.core.formats.files import read_text
from plyground.core.formats.reading import ReadOptions
from plyground.core.formats.table import FORMATS


@pytest.mark.parametrize("form", [form.name for form in FORMATS if form.name != "plyg"])
def test_each_example_is_clear_and_worth_three(form):
    assert EXAMPLES.get(form), f"docs/formats.md needs a section ### `{form}` with an example"
    for example in EXAMPLES[form]:
        reading = read_text(example, form, ReadOptions(branching=2 if form == "row" else None))
        game = reading.document.game
        assert (reading.format, reading.warnings, reading.unclear) == (form, (), False)
        assert solve(game).value(game.root) == 3
