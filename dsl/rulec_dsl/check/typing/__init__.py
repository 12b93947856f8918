"""Gives names their meaning and code its types: one recursive walk over the syntax tree."""
