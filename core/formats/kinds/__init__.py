"""One module a format, with the helpers that only it needs. `.plyg`, our own, is one folder up."""
