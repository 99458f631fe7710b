"""From what a file says to a Game: the Draft that readers fill, and the builder that settles the rest."""
