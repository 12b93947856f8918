"""The first half of lowering: which rules touch what, every choice as one `Ask`, and the steps."""
