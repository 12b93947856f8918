"""A model in, IR out. All that a rule means is decided here.

`plan/` settles what runs when. The modules beside it write that as IR, and `metering` prices it.
"""
