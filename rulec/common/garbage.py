"""How often the command's processes look for garbage. A program that embeds rulec sets its own."""

import gc

_NEW_OBJECTS = 50_000


def collect_seldom() -> None:
    """Compiling makes many lasting objects, which the default walks again and again."""
    gc.set_threshold(_NEW_OBJECTS)
