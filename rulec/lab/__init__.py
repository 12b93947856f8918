"""The balance lab behind `rulec simulate` and `rulec compare`. Nothing here is public.

A `Recipe` says what to play. `playing` plays one game, `measures` turns it into whole numbers,
and a `Tally` adds those up exactly, so it does not matter how `running` shares out the games.
`summary` and `comparison` make the JSON results, and `reports` draws them.
"""
