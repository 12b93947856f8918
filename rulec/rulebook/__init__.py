"""A ruleset in; a rulebook for its players out.

`book` says what is in it, as a `document`. `markdown` and `html` write that down, and only they
know how text is escaped. What the book cannot explain is marked in the document, for `check`.
"""
