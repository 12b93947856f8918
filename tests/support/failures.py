"""Tells a rule's failure, which a test may allow, from rulec's own, which none may."""

import rulec


def assert_not_internal(failure):
    """`failure` is a `RuleFailure` or its diagnostic."""
    found = failure.diagnostic if isinstance(failure, rulec.RuleFailure) else failure
    assert found.code != "unexpected", f"rulec failed at {found.span.text!r}: {found.message}"
