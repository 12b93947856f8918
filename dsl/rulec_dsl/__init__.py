"""Takes `.rules` text and card tables; gives a checked, immutable model or diagnostics."""
