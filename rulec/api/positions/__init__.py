"""Writes a game's position out as an example, and proves that it leads back there."""
