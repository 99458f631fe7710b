"""The audit of a recorded search."""
