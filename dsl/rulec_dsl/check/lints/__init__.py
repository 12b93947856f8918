"""Warnings about a ruleset that has no errors."""
