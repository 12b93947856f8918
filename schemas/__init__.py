"""JSON Schemas of views, saves and command output: data only."""
