"""Each command parses its words, calls the campaign, and shows the result."""

from ...model.options import Note, Option
from ..call import Call
from ..parameters import Argument, Id, Who
from ..registry import command

__all__ = ["Argument", "Call", "Id", "Note", "Option", "Who", "command"]
