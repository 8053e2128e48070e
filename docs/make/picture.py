"""The README's picture: `sat play` beside `sat watch`, each on a pseudo-terminal."""

import re
import subprocess
import tempfile
from collections.abc import Callable
from io import StringIO
from itertools import groupby

import examples
import pexpect
import pyte
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import MONOKAI
from rich.text import Text

SET_UP = """
char add Magena --fin 1 --trait stubborn=2
char add Tobin --pwr 1 --skill climbing=2 --reward-dice 1
session start "Low Water"
task add "Raise the portcullis" --needs 8
task tick "Raise the portcullis" 3
bowl add 2
"""
TYPED = (
    "scene The toll bridge at night -r 3",
    "tobin pwr 4 climbing --seed tower",
    "note The guard's dog isn't asleep",
    "magena fin -m Fake an order --seed 9f2c41d07b1a9e53",
)
ROWS, LEFT, RIGHT = 24, 64, 66
# Rich's own template fetches a font.
_TEMPLATE = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font: {char_height}px "DejaVu Sans Mono", Menlo, Consolas, monospace }}
.{unique_id}-title {{ font: bold 18px sans-serif }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


class Pane:
    def __init__(self, command: str, columns: int, folder: str, env: dict[str, str]) -> None:
        self.child = pexpect.spawn(
            "bash", ["-c", command], cwd=folder, env=env, dimensions=(ROWS, columns)
        )
        self.screen = pyte.Screen(columns, ROWS)
        self.screen.write_process_input = self.child.send
        self._stream = pyte.ByteStream(self.screen)
        self._folder = folder

    def wait_until(self, shows: Callable[[list[str]], bool]) -> None:
        while not shows(self.screen.display):
            self._stream.feed(self.child.read_nonblocking(2**16, timeout=60))

    def wait_for_line(self, typed: str) -> None:
        wanted, cursor = f"sat> {typed}".rstrip(), self.screen.cursor
        self.wait_until(lambda rows: rows[cursor.y].rstrip() == wanted and "Owed" in rows[-1])

    def row(self, number: int) -> Text:
        """With the same ids and times on every run."""
        cells = (self.screen.buffer[number][column] for column in range(self.screen.columns))
        text = Text()
        for (colour, bold, reverse), run in groupby(cells, lambda c: (c.fg, c.bold, c.reverse)):
            words = examples.steady("".join(cell.data for cell in run), self._folder)
            style = Style(color=colour.replace("brown", "yellow"), bold=bold, reverse=reverse)
            text.append(re.sub(r"^\d\d:\d\d ", "20:11 ", words), style)
        return text


def svg() -> str:
    console = Console(file=StringIO(), record=True, width=LEFT + 3 + RIGHT)
    with tempfile.TemporaryDirectory() as folder:
        env = examples.environment(folder) | {"TERM": "xterm-256color"}
        env = {name: value for name, value in env.items() if name not in ("COLUMNS", "NO_COLOR")}
        start = ["bash", "-c", 'sat init --name "The Mayor\'s Goblins" && sat run -']
        subprocess.run(
            start, input=SET_UP.encode(), cwd=folder, env=env, check=True, capture_output=True
        )
        play = Pane("sat play", LEFT, folder, env)
        for line in TYPED:
            play.wait_for_line("")
            play.child.send(line)
            play.wait_for_line(line)
            play.child.send("\r")
        play.wait_for_line("")
        watch = Pane("sat watch", RIGHT, folder, env)
        watch.wait_until(lambda rows: bool(rows[-1].strip()))
        for number in range(ROWS):
            console.print(Text.assemble(play.row(number), (" │ ", "dim"), watch.row(number)))
        for pane in (play, watch):
            pane.child.close(force=True)
    title = "sat play, and sat watch for the players"
    return console.export_svg(title=title, theme=MONOKAI, code_format=_TEMPLATE, unique_id="sat")
