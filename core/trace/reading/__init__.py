"""What `reader.py` and `model.py` work out that a log leaves unsaid."""
