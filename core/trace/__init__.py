"""A user's own search, from the engine to the findings. Each folder holds the parts of the module beside it.

recorder (recording/) → a log → lines, reader (reading/) → calls → model.Trace
Trace → audit (auditing/), which checks the `rules`
      → playback and narration, for Step through
      → parting, which compares two searches
"""
