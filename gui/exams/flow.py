"""From the dialog to an exercise in the window, or to an exam in a folder."""

from functools import partial

from plyground.core.document import Document
from plyground.core.formats.reading import Reading
from plyground.core.generating import generate
from plyground.core.words import counted, sentence
from plyground.gui.exams.dialog import ExerciseDialog
from plyground.gui.exams.folder import Written, write_exam
from plyground.gui.files.desk import Desk
from plyground.gui.files.opening import Opening
from plyground.gui.notices import Notice, Tone


def new_exercise(desk: Desk, opening: Opening) -> None:
    session, exercise = desk.session, desk.session.own_document.exercise
    dialog = ExerciseDialog(desk.window, exercise.origin.recipe if exercise and exercise.origin else None)
    if not desk.prompts.run(dialog):
        return
    recipe, seed, variants, paper = dialog.request

    def practise(document: Document) -> None:
        opening.show(Reading(document, "plyg"), document.title or "Exercise")

    def report(written: Written) -> None:
        files = f"{counted(len(written.exercises), 'variant')}, {written.sheets.name} and {written.keys.name}"
        text = " ".join([f"Wrote {files} in {written.sheets.parent}.", *map(sentence, written.warnings)])
        session.tell(Notice(text, Tone.WARNING if written.warnings else Tone.QUIET))

    if not variants:
        session.jobs.start("Making an exercise", lambda: generate(recipe, seed), practise, 0.2)
    elif folder := desk.prompts.folder_to_fill(desk.window, desk.folder):
        session.jobs.start(
            "Making exercises", partial(write_exam, folder, recipe, seed, variants, paper), report
        )
