"""The reference evaluator: a slow, plain walk of the checked model that settles what rules mean.

It follows `docs/language.md`, and shares no code with the interpreter. A number, a truth or text
is itself; an enum member is its index, a player a seat, `nothing` None and a list a tuple. `names`
is always a dict from the model's `Local`s to their values.
"""
