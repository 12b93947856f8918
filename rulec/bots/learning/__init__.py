"""What `learned` and `expert` are made of.

`senses`, `policy`, `practice`, `descent` and `foresight` are written in the runtime's subset, and
run natively. `wiring`, `formulas`, `training` and `store` prepare for them in Python.
"""
