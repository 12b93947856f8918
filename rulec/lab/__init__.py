"""The balance lab behind `simulate`, `compare`, `rate` and `tune`. Nothing here is public.

A `Recipe` says what to play. `playing` plays one game, `measures` turns it into whole numbers,
and a `Tally` adds those up exactly, so it does not matter how `running` shares out the games.
`survey` learns how each card is got, and `experiments` plays games on with and without it.
`summary`, `comparison`, `rating` and `tuning` make the JSON results, and `reports` draws them.
"""
