"""The parts of `recorder.py`. They run inside the user's engine, so they import no other package."""
