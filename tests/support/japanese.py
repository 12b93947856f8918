"""Finds what a reader of Japanese could not read."""

import re

MAIN_GAMES = ("gift_craft", "carnival_of_monsters", "nightmare_tcg")
# What is printed on keys, and a command line.
_ALLOWED = re.compile(r"Enter|Esc|rulec\s+play\s+--load")


def english_in(text):
    return set(re.findall(r"[A-Za-z][A-Za-z' _]*[A-Za-z]", _ALLOWED.sub("", text)))
