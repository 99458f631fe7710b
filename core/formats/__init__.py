"""Reading and writing games. `files.py` is the way in and out, and `table.py` lists the formats."""
