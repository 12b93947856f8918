"""What a guest reads while playing: the log, the prompt, buttons and refusals."""

from rulec.common.narration.lines import Line
from rulec.common.narration.narrator import Narrator

__all__ = ["Line", "Narrator"]
