import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from plyground.core.formats.files import read_file
from plyground.core.picture.boards import board_of
from plyground.core.picture.picture import Stroke
from plyground.core.practice.key import Ask
from plyground.gui.dialogs.gallery import Request
from plyground.gui.examples import examples
from plyground.gui.presenting.presentation import Presentation


@pytest.fixture
def student(textbook):
    textbook.keys("Ctrl+3")
    return textbook


def card(user):
    return user.window.coach.running.card


def fill(user, *values):
    for value in values:
        user.type(value)
        user.keys("Return")


def test_an_exercise_worked_wrongly_and_then_rightly_by_keyboard(student):
    fill(student, "3", "<=2", "2", "3")
    student.keys("M C")
    assert card(student).title.text() == "Missed cutoff at C"
    assert student.canvas.picture.look(student.node("C")).flagged
    student.keys("Right Down Right P Right P C")
    assert card(student).title.text() == "All correct"
    assert Stroke.BEST in student.canvas.picture.strokes.values()


def test_marks_by_mouse_can_be_taken_back(student):
    student.click(("C", "C2"))
    student.click("C3")
    assert list(student.canvas.picture.strokes.values()) == [Stroke.CUT] * 2
    student.keys("Ctrl+Z")
    assert list(student.canvas.picture.strokes.values()) == [Stroke.CUT]


def test_nothing_gives_the_answer_away(user):
    user.paste("[[71, 92], [13, 100000]]")
    user.keys("Ctrl+3")
    picture, inner = user.canvas.picture, ["A", "B", "C"]
    texts = [label.text() for label in user.window.findChildren(QLabel) if label.isVisible()]
    texts += [user.canvas.tip_at(user.at(place).toTuple()) for place in [*inner, ("A", "B"), ("A", "C")]]
    assert not [text for text in texts if "71" in text or "13" in text or "loses" in text.lower()]
    assert [picture.look(user.node(name)).text for name in inner] == ["", "", ""]
    assert len({picture.geometry.boxes[user.node(name)].figure.width for name in inner}) == 1
    assert not picture.strokes
    assert not user.window.panel.isVisible()


def test_hints_come_in_stages_and_show_me_plays_the_step(student):
    student.keys("H")
    vague = card(student).text.text()
    student.keys("H H")
    assert "3" not in vague
    assert "3" in card(student).text.text()
    student.keys("W")
    assert student.canvas.picture.look(student.node("B")).text == "3"
    student.keys("W")
    assert student.canvas.picture.look(student.node("B")).text == ""


def test_alpha_and_beta_at_the_higher_level(student):
    QTest.mouseClick(student.window.coach.filling.windows, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    student.click("B")
    fill(student, "-inf", "3", "3")
    assert student.canvas.picture.look(student.node("B")).pill == ("α −∞", "β 3")
    student.keys("C")
    assert card(student).property("severity") == "error"


def test_marks_are_saved_and_the_file_opens_in_practice(student, tmp_path):
    fill(student, "3")
    assert student.session.modified
    student.prompts.path = tmp_path / "homework.plyg"
    student.keys("Ctrl+S Ctrl+1 Ctrl+N Ctrl+O")
    assert student.window.coach.running is student.window.coach.filling
    assert student.canvas.picture.look(student.node("B")).text == "3"
    assert student.canvas.picture.look(student.node("A")).text == ""


def test_a_dag_is_practised_as_its_tree_and_stays_a_dag(user):
    user.window.opening.open_example(examples()[1])
    user.keys("Ctrl+3 X Tab")
    assert (len(user.game), user.banner) == (15, "")
    user.keys("Ctrl+1")
    assert user.session.document == examples()[1].document


def test_a_game_that_will_not_do_says_why(user):
    user.keys("Tab Tab Ctrl+3")
    assert "no score" in user.window.coach.refusal.text.text()
    user.paste("[[1, 2], [3, 4]]")
    assert user.window.coach.running


def test_predicting_every_step(student):
    student.press(student.window.coach.ways.buttons[1])
    predicting = student.window.coach.predicting
    values = {"A": "3", "B": "3", "C": "2", "D": "14"}
    while question := predicting.question:
        name = student.game.names[question.node]
        if question.ask is Ask.VALUE:
            fill(student, values[name])
        elif question.ask is Ask.PRUNING:
            student.keys("P" if name == "C" else "S")
        else:
            student.click(("A", "B"))
    assert "11 of 12" in predicting.card.text.text().replace("\N{NO-BREAK SPACE}", " ")


def test_a_generated_exercise_and_an_exam(user, tmp_path):
    def press(words):
        return lambda dialog: user.press(
            next(b for b in dialog.findChildren(QPushButton) if words in b.text())
        )

    user.prompts.in_dialog = press("Practise")
    user.keys("Ctrl+Shift+N")
    assert "Seed" in user.window.coach.filling.rules.text()
    user.prompts.in_dialog, user.prompts.path = press("Write"), tmp_path
    user.press(user.window.coach.new_exercise)
    assert len(list(tmp_path.glob("*.pdf"))) == 2
    assert read_file(next(tmp_path.glob("*.plyg"))).document.exercise


def test_playing_on_the_graph_with_a_take_back(student):
    student.menu("play_against")
    playing = student.window.coach.playing
    playing.clock.setInterval(0)
    student.click("D")
    student.qtbot.waitUntil(lambda: playing.match.over)
    assert [row.cells[1:] for row in playing.record.shown.rows] == [
        ("You", "D", "loses 1"),
        ("Computer", "move 3", "best"),
    ]
    student.keys("Ctrl+Z")
    assert playing.match.edges == ()


@pytest.mark.parametrize("spec, cell, move", [("tictactoe", (1, 1), "b2"), ("connect4:3x3", (0, 2), "3")])
def test_playing_on_the_board(user, spec, cell, move):
    user.window.games.open(Request(spec))
    user.settle()
    user.menu("play_against")
    view = user.window.coach.playing.board
    place = view.place_of(board_of(view.board))
    point = QPoint(
        round(place.left + (cell[1] + 0.5) * place.width / 3),
        round(place.top + (cell[0] + 0.5) * place.height / 3),
    )
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=point)
    user.settle()
    assert user.window.coach.playing.match.played[0].name == move


def test_a_presentation_reveals_a_layer_at_a_time(textbook):
    textbook.keys("F11")
    presentation = textbook.window.findChild(Presentation)

    def hidden():
        return sum(look.text == "" for look in presentation.stage.picture.looks.values())

    counts = [hidden()]
    for _ in range(3):
        QTest.keyClick(presentation, Qt.Key.Key_PageDown)
        counts.append(hidden())
    assert (counts, presentation.title.text()) == ([4, 1, 0, 0], "The value is 3")
    QTest.keyClick(presentation, Qt.Key.Key_Escape)
    assert not presentation.isVisible()


def test_a_presentation_of_a_search_goes_on_from_its_step(textbook):
    textbook.keys("Ctrl+2 Shift+Right F11")
    presentation = textbook.window.findChild(Presentation)
    assert presentation.title.text() == "Cutoff at C"
    QTest.keyClick(presentation, Qt.Key.Key_Right)
    assert presentation.title.text() == "Back at A"
    presentation.close()


@pytest.mark.parametrize(
    "action, name, words",
    [("export_search", "a.html", "<!doctype html>"), ("export_picture", "a.tex", "tikzpicture")],
)
def test_lecture_exports_from_the_window(textbook, tmp_path, action, name, words):
    textbook.prompts.path = tmp_path / name
    textbook.keys("Ctrl+2")
    textbook.menu(action)
    assert words in textbook.prompts.path.read_text(encoding="utf-8")
