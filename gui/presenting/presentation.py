"""The full-screen window of a presentation."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from plyground.core.picture.shapes import Rect
from plyground.gui.canvas.camera import Camera
from plyground.gui.canvas.viewport import Viewport
from plyground.gui.presenting.scripts import Script
from plyground.gui.theme import Theme
from plyground.gui.widgets import announce, column, label, row, unbroken

Key = Qt.Key

# A clicker sends Page Down and Page Up, or the arrows.
_STEPS = {
    **dict.fromkeys([Key.Key_Right, Key.Key_Down, Key.Key_PageDown, Key.Key_Space, Key.Key_Return], 1),
    **dict.fromkeys([Key.Key_Left, Key.Key_Up, Key.Key_PageUp, Key.Key_Backspace], -1),
    Key.Key_Home: None,
}
_MOST_ZOOM, _LEAST_ZOOM = 3.0, 0.45


class _Stage(Viewport):
    caption_scale = 1.6

    @property
    def frame(self) -> Rect:
        return Rect(124, 46, self.width() - 40, self.height() - 52)

    def fitting_camera(self) -> Camera:
        return Camera.fitting(self.picture.geometry.bounds, self.frame, _MOST_ZOOM)


class Presentation(QWidget):
    def __init__(self, parent: QWidget, script: Script, theme: Theme) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Presentation")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._script = script
        self.stage = _Stage()
        self.stage.set_theme(theme)
        self.title, self.text, self.footer = label(), label(wrap=True), label(role="muted")
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._words = QFrame()
        self._words.setObjectName("words")
        foot = row(self.footer, None, label("← →  ·  Esc", "muted"))
        column(self.title, self.text, foot, on=self._words, margins=(56, 16, 56, 10), gap=4).setStretch(1, 1)
        column(self.stage, self._words, on=self, gap=0).setStretch(0, 1)
        self.refresh()

    def refresh(self) -> None:
        if not (slide := self._script.slide()):
            return
        self.title.setText(slide.title)
        self.text.setText(unbroken(slide.text))
        announce(self, f"{slide.title}. {slide.text}")
        self.footer.setText(self._script.footer())
        stage, node = self.stage, self._script.focus()
        box = None if node is None else slide.picture.geometry.boxes.get(node)
        stage.show_picture(slide.picture)
        whole = stage.fitting_camera()
        if box and whole.zoom < _LEAST_ZOOM:
            stage.glide_to(Camera(0.9).putting(box.centre, stage.frame.centre))
        elif stage.fitted:
            stage.glide_to(whole)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Escape, Key.Key_F11):
            self.close()
        for key, steps in _STEPS.items():
            if key == event.key():
                self._move(steps)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._move(1 if event.button() == Qt.MouseButton.LeftButton else -1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The type grows with the screen, and its room is fixed so that the picture never jumps."""
        size = max(min(self.height() // 32, self.width() // 56), 12)
        self.title.setStyleSheet(f"font-size: {round(size * 1.25)}px; font-weight: 600;")
        self.text.setStyleSheet(f"font-size: {size}px;")
        self._words.setFixedHeight(round(size * 5.5) + 56)

    def _move(self, steps: int | None) -> None:
        self._script.move(steps)
        self.refresh()
