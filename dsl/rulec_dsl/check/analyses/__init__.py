"""Looks at the whole model for what cannot run."""
