"""A ruleset's code, compiled as it is needed and bound to the settings of its games."""
