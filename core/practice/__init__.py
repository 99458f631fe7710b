"""Exercises: what a student marks, and how it is graded. `core.generating` makes new ones.

Start at `exercise.Exercise`, `tree.practice_game`, `grading.grade` and `questions.questions`. Nodes and edges
are always indices into the game that `practice_game` returns.
"""
