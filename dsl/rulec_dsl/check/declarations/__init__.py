"""Turns each kind of declaration into its part of the model."""
