"""What `rulec translate` does: finds a ruleset's words, and keeps their catalogues up to date."""
