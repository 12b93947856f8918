"""Takes a model; gives routines, and numbered steps for those that can pause."""
