"""The README's picture: real commands, run on a pseudo-terminal."""

import tempfile
from io import StringIO

import examples
import pexpect
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

SET_UP = (
    "sat init && sat char add Magena --fin 1 --trait stubborn=2 && sat char add Tobin "
    "--skill climbing=2 --reward-dice 1"
)
SHOWN = (
    'sat roll magena fin -r 3 -m "Fake an order" --seed 9f2c41d07b1a9e53',
    "sat roll tobin pwr -r 4 -s climbing --adv rope --seed tower",
    'sat roll magena -d hard -u stubborn --helper "tobin:ladder" --seed wall',
)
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
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def svg() -> str:
    console = Console(file=StringIO(), record=True, width=76)
    with tempfile.TemporaryDirectory() as folder:
        env = examples.environment(folder) | {"TERM": "xterm-256color", "NO_COLOR": ""}
        for command in (SET_UP, *SHOWN):
            child = pexpect.spawn("bash", ["-c", command], cwd=folder, env=env, encoding="utf-8")
            output = examples.steady(child.read(), folder).replace("\r\n", "\n").rstrip()
            if command in SHOWN:
                console.print(Text(f"$ {command}"), Text.from_ansi(output), sep="\n")
                console.line(command != SHOWN[-1])
    return console.export_svg(title="sat", theme=MONOKAI, code_format=_TEMPLATE, unique_id="sat")
