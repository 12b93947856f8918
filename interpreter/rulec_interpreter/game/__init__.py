"""`Game`, and what works on whole games: saves, resamples, examples and twins."""
