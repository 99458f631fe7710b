"""The checks that `audit.py` runs, and the words for their findings. Start at `evidence.py`."""
