"""What the three ways to practise have in common."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from plyground.core.game.model import Game
from plyground.core.picture.figures import Room
from plyground.core.picture.picture import Look, Picture
from plyground.core.picture.text import Type
from plyground.gui.canvas import tips
from plyground.gui.canvas.canvas import Canvas
from plyground.gui.canvas.mode import Mode
from plyground.gui.theme import measure
from plyground.gui.widgets import announce, column, label, restyle, unbroken


class Card(QFrame):
    """A title and a few sentences, framed by how things stand."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setMinimumHeight(height)
        self.title, self.text = label(role="title", wrap=True), label(wrap=True)
        column(self.title, self.text, None, on=self, margins=(14, 11, 12, 10), gap=4)

    def say(self, title: str, text: str, severity: str = "") -> None:
        if (title, unbroken(text)) != (self.title.text(), self.text.text()):
            announce(self, f"{title}. {text}")
        self.title.setText(title)
        self.text.setText(unbroken(text))
        restyle(self, severity=severity)


class Activity(Mode):
    """It runs on a stand-in for the open game, and no part of it may give a value away."""

    editable = False
    title = ""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.session = canvas, canvas.session
        self.page = QWidget()

    def prepare(self, game: Game) -> Game:
        """The game to show. It runs in the worker, and raises GameError if this one will not do."""
        return game

    def room(self) -> Room:
        """All nodes get one width, since a node that is as wide as its value would hint at it."""
        boxes = self.session.scene.geometry.boxes.values()
        return Room(max((measure(box.figure.text, Type.VALUE) for box in boxes), default=0), all_moves=True)

    def begin(self) -> None:
        """The prepared game is now the session's."""

    def end(self) -> None:
        """Another activity, mode or game is about to take over."""

    def act(self, command: str) -> None:
        """Run one of the Practice menu's commands."""
        getattr(self, command)()

    def can(self, command: str) -> bool:
        return hasattr(self, command)

    def picture(self) -> Picture:
        scene = self.session.scene
        inner = (node for node in scene.geometry.boxes if not scene.game.is_leaf(node))
        return Picture(scene.geometry, dict.fromkeys(inner, Look("")))

    def node_tip(self, node: int) -> str:
        return tips.node_tip(self.session, node, hide_values=True)

    def edge_tip(self, edge: int) -> str:
        return tips.edge_tip(self.session, edge, hide_values=True)


def button(text: str, run: Callable[[], object], *, main: bool = False) -> QPushButton:
    """It leaves the keyboard with the canvas."""
    made = QPushButton(text, default=main)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: run())
    return made
