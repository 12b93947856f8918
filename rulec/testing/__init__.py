"""What `rulec test` does: runs examples, and searches for broken games."""
