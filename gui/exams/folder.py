"""Writes an exam: a file for each variant, the sheets and the keys."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer

from plyground.core.document import Document
from plyground.core.errors import FileError
from plyground.core.formats import plyg
from plyground.core.formats.atomic import write_atomically
from plyground.core.formats.files import read_file
from plyground.core.generating import variants
from plyground.core.practice.answer import Answer
from plyground.core.practice.key import Key
from plyground.core.practice.recipe import Recipe
from plyground.core.practice.tree import practice_game
from plyground.core.progress import checkpoint
from plyground.core.words import listed
from plyground.gui.exams.booklet import booklet
from plyground.gui.exams.figure import TreeFigure
from plyground.gui.exams.pages import Variant, paint_key, paint_sheet
from plyground.gui.exams.paper import Paper

_WIDEST_UPRIGHT = 850
_LEAST_LEGIBLE = 6.5


class Written(NamedTuple):
    exercises: list[Path]
    sheets: Path
    keys: Path
    warnings: list[str]


def write_exam(folder: Path, recipe: Recipe, seed: int, count: int, paper: Paper = Paper.A4) -> Written:
    """Makes the folder if need be. It may run in a worker; nothing is written until all is ready.

    Raises GameError for a recipe that cannot be met, FileError, or Cancelled.
    """
    documents = variants(recipe, seed, count)
    paths = [folder / f"exercise-{number:0{max(len(str(count)), 2)}}.plyg" for number in range(1, count + 1)]
    if answered := [path.name for path in paths if _holds_answers(path)]:
        raise FileError(f"{folder}: there are answers in {listed(answered)}, so choose another folder")
    sheets, keys, smallest = _pdfs(documents, seed, paper)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"{folder}: the folder cannot be made: {error.strerror or error}") from None
    written = Written(paths, folder / "sheets.pdf", folder / "keys.pdf", [])
    files = [*zip(paths, [plyg.dumps(document).encode() for document in documents], strict=True)]
    for path, data in [*files, (written.sheets, sheets), (written.keys, keys)]:
        write_atomically(path, data)
    if smallest < _LEAST_LEGIBLE:
        written.warnings.append(f"the trees are so wide that their numbers print at {smallest:.1f} points")
    if others := sorted(path.name for path in set(folder.glob("exercise-*.plyg")) - set(paths)):
        written.warnings.append(f"the folder also holds {listed(others)}, from another exam")
    return written


def _holds_answers(path: Path) -> bool:
    try:
        exercise = read_file(path).document.exercise if path.is_file() else None
    except FileError:
        return False
    return exercise is not None and exercise.answer != Answer()


def _pdfs(documents: list[Document], seed: int, paper: Paper) -> tuple[bytes, bytes, float]:
    """The sheets, the keys, and the size in points of the smallest number on a sheet's tree."""
    pages, sizes = [], []
    for number, document in enumerate(documents, 1):
        checkpoint("Working out the keys", number / len(documents))
        assert document.exercise
        key = Key(practice_game(document.game), document.exercise)
        pages.append(Variant(number, seed, document.exercise, key, TreeFigure(key)))
    landscape = max(page.figure.least_width for page in pages) > _WIDEST_UPRIGHT
    sheets, keys = QBuffer(), QBuffer()
    with (
        booklet(sheets, f"Exercises, seed {seed}", paper, landscape=landscape) as blank,
        booklet(keys, f"Keys, seed {seed}", paper, landscape=landscape) as worked,
    ):
        for page in pages:
            checkpoint("Drawing the pages", page.number / len(pages))
            sizes.append(paint_sheet(blank, page))
            paint_key(worked, page)
    return bytes(sheets.data().data()), bytes(keys.data().data()), min(sizes)
