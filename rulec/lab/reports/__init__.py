"""Draws results. `simulated` and `compared` lay out a `Document`, for the terminal or a page."""
