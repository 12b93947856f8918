"""Takes a checked model; gives running games. No I/O."""
