"""Text in; a syntax tree and diagnostics out. Parsing never fails, and gives no meaning."""
