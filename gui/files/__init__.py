"""Opening, saving and exporting, without ever losing a file or the open game."""
