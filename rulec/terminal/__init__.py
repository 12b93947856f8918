"""A game in the terminal: what `rulec play` and `rulec replay` draw and ask."""
