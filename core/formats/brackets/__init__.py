"""Bracketed text, as Python, JSON and Lisp write it: parsing it, and finding the game in it."""
