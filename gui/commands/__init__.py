"""The commands that need Qt. Each imports it only when it runs."""
