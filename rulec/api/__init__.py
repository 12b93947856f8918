"""Loads rulesets from files. Its public names are imported from `rulec`."""
