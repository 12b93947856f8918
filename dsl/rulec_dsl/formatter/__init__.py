"""A rules file in; the same file in the one standard layout out."""

from rulec_dsl.formatter.layout import format_source

__all__ = ["format_source"]
