"""Carries a saved game over a change of its rules, so that what has been dealt stays.

`cards` finds what became of each row, `steering` makes chance give what it gave, `trials` plays
the save in several ways and takes the best, and `notes` says what was kept and what changed.
"""
