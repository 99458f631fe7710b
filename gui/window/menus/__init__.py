"""The table of actions, one module a menu."""
