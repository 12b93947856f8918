"""Imagines a whole game that fits all that one seat has observed, and plays it.

`trail.py` notes what the seat observed, and `clues.py` what each move ruled out. `routes.py` draws
which card went where, `replay.py` plays that, and `search.py` goes on until a game fits. Only the
first two look at the real game, and what they pass on follows from the seat's knowledge.
"""
