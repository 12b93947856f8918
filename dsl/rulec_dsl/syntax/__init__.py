"""Text in; a syntax tree and diagnostics out. Parsing never fails, and gives no meaning."""

from rulec_dsl.syntax.parser import Parsed, parse
from rulec_dsl.syntax.source import read_source

__all__ = ["Parsed", "parse", "read_source"]
