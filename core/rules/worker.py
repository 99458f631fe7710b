"""The process that `isolation` starts: a pickled Request comes in, and `messages` go out."""

import os
import pickle
import signal
import sys
import time
from threading import Lock, Thread
from typing import IO

from plyground.core.progress import Progress, watched_by
from plyground.core.rules.foreign.failures import failure, is_ours
from plyground.core.rules.messages import Stage, packed, taken_apart

_REPORT_SECONDS = 0.1


def main() -> None:
    # The rules may print and read as they like: our two pipes move out of their way.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):
        os.dup2(nowhere, standard)
    request = pickle.load(requests)
    _end_with_the_app(requests, replies)
    progress, sending, sent = Progress("Loading the rules"), Lock(), 0

    def send(message: object) -> None:
        nonlocal sent
        with sending:
            replies.write(packed(message, sent))
            replies.flush()
            sent += 1

    def report() -> None:
        while True:
            send(Stage(progress.stage, progress.fraction))
            time.sleep(_REPORT_SECONDS)

    Thread(target=report, daemon=True).start()
    try:
        with watched_by(progress):
            reading = request.meet()
        for message in taken_apart(reading):
            send(message)
    except BaseException as error:
        send(error if is_ours(error) else failure(error, "expanding the game"))
    os._exit(0)


def _end_with_the_app(requests: IO[bytes], replies: IO[bytes]) -> None:
    """However the app ends, the system closes its end of `requests`."""
    worker = os.getpid()

    def watch() -> None:
        try:
            requests.read()
            if sys.platform != "win32":
                os.killpg(worker, signal.SIGKILL)
        finally:
            os._exit(1)

    # A thread would never get its turn while the rules are in a loop of C's, such as `10**10**10`.
    if sys.platform == "win32":
        Thread(target=watch, daemon=True).start()
    elif not os.fork():
        replies.close()
        watch()


if __name__ == "__main__":
    main()
