"""Reads a ruleset's files, and applies its variants."""
