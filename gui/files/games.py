"""Opening a real game from its rules, and what to offer when that fails."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from plyground.core.formats.reading import Reading
from plyground.core.rules.errors import RulesError, SeveralGamesError, TooLargeError
from plyground.core.rules.opening import open_game
from plyground.core.words import sentence
from plyground.gui.dialogs.gallery import Gallery, Request
from plyground.gui.dialogs.plain import text_dialog
from plyground.gui.files.desk import Desk
from plyground.gui.files.opening import Opening
from plyground.gui.files.watcher import Stamp, stamp
from plyground.gui.notices import Notice, Offer, Tone, notice_of

_Use = Callable[[Reading], object] | None
_Outcome = Reading | TooLargeError | RulesError | SeveralGamesError


@dataclass(frozen=True)
class Games:
    desk: Desk
    opening: Opening

    def choose(self, then: _Use = None) -> None:
        """`then` takes the game, in place of opening it."""
        desk = self.desk
        gallery = Gallery(desk.window, desk.appearance.theme)
        if not desk.prompts.run(gallery):
            return
        request = gallery.request
        if request.spec:
            self.open(request, then)
        elif path := desk.prompts.rules_to_run(desk.window, desk.folder):
            self.open(request._replace(spec=str(path)), then)

    def open(self, request: Request, then: _Use = None) -> None:
        def work() -> _Outcome:
            try:
                return open_game(*request)
            except (TooLargeError, RulesError, SeveralGamesError) as error:
                # Its traceback would keep all the positions that were made so far.
                return error.with_traceback(None)

        jobs, file = self.desk.session.jobs, _file_of(request)
        finish = partial(self._finish, request, then, stamp(file) if file else None)
        jobs.when_idle(lambda: jobs.start("Expanding", work, finish))

    def _finish(self, request: Request, then: _Use, as_run: Stamp, outcome: _Outcome) -> None:
        window, session, prompts = self.desk.window, self.desk.session, self.desk.prompts
        if isinstance(outcome, Reading):
            then(outcome) if then else self._show(request, as_run, outcome)
        elif isinstance(outcome, TooLargeError):
            shallower = request._replace(depth=outcome.depth)
            offer = Offer(f"Open to depth {outcome.depth}", lambda: self.open(shallower, then))
            session.tell(Notice(sentence(str(outcome)), Tone.WARNING, offer))
        elif isinstance(outcome, SeveralGamesError):
            if chosen := prompts.one_of(window, "The file holds several games. Which one?", outcome.names):
                self.open(request._replace(spec=f"{request.spec}:{chosen}"), then)
        else:
            position = outcome.position and f"The position:\n{outcome.position}"
            details = "\n\n".join(filter(None, [position, outcome.traceback]))
            offer = Offer(
                "Details…",
                lambda: prompts.run(text_dialog(window, "The rules failed", str(outcome), details)),
            )
            session.tell(Notice(str(outcome), Tone.ERROR, offer if details else None))

    def _show(self, request: Request, as_run: Stamp, reading: Reading) -> None:
        def opened() -> None:
            if file := _file_of(request):
                self.opening.watch(file, as_run, lambda: self.open(request))
            self.desk.session.tell(notice_of(reading))

        self.opening.show(reading, reading.document.title or "Game", opened)


def _file_of(request: Request) -> Path | None:
    """The user's file of rules, less the name of a game in it."""
    names = (request.spec, request.spec.rpartition(":")[0])
    return next((Path(name).expanduser() for name in names if name.lower().endswith(".py")), None)
