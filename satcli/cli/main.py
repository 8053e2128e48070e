"""The entry point, and the one place where errors are caught."""

import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

from .. import __version__
from ..errors import SPELLING, SatError, UsageError
from ..model import phrases
from ..model.options import Option
from ..views.terminal.lines import line
from .call import INTERRUPTED, LITERAL, Call, Script, Sitting, discard_output, is_closed_pipe, warn
from .parameters import as_flag
from .registry import build, command


@command(
    "",
    'sat init --name "The Mayor\'s Goblins"',
    "sat char add Magena --fin 1",
    "sat magena fin 3 +rope",
    "sat 2d6",
)
def root(call: Call, version: Annotated[bool, Option("Show the version.")] = False) -> None:
    """Roll dice, and keep every roll in the campaign's one file."""
    if version:
        call.show(lambda: [line(f"satcli {__version__}")], lambda: [{"version": __version__}])
    else:
        typer.echo(call.context.get_help())


def run(arguments: Sequence[str] | None, script: Script | Sitting | None = None) -> int:
    """Run one command line and return its exit code."""
    program = "satcli" if os.path.basename(sys.argv[0]).startswith("satcli") else "sat"
    spelling = SPELLING.set(as_flag)
    try:
        code = build().main(
            arguments, program, standalone_mode=False, windows_expand_args=False, obj=script
        )
    except typer.TyperException as error:
        raise usage_error(error) from None
    finally:
        SPELLING.reset(spelling)
    return int(code or 0)


def usage_error(error: typer.TyperException) -> UsageError:
    message = error.format_message().replace(LITERAL, "").replace(ascii(LITERAL)[1:-1], "")
    context = getattr(error, "ctx", None)
    message = re.sub(
        r"Got unexpected extra argument\S* \((.*)\)",
        r'"\1" is more than this command takes. Text of several words needs quotes',
        message,
    )
    stop = "" if message.endswith((".", "?")) else "."
    return UsageError(f"{message}{stop} For help: {context.command_path if context else 'sat'} -h")


def _use_utf8() -> None:
    """Switch the standard streams to UTF-8. Windows gives a pipe a code page of few letters."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def main() -> NoReturn:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    if sys.platform == "win32":
        # cmd sets PROMPT. PowerShell and Git Bash do not, and need single quotes round a $.
        phrases.shell_is_cmd = "PROMPT" in os.environ
        if not os.environ.get("PYTHONIOENCODING"):
            _use_utf8()
    # Exact odds can have more digits than Python prints by default.
    sys.set_int_max_str_digits(100_000)
    try:
        code = run(None)
    except SatError as error:
        code = 2 if isinstance(error, UsageError) else 1
        with suppress(OSError):
            warn(str(error))
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as error:
        # The store explains its own errors, so this one came from writing the result.
        discard_output()
        code = 1
        if not is_closed_pipe(error):
            with suppress(OSError):
                warn(f"Cannot show the result: {error.strerror}. To see what was recorded: sat log")
    sys.exit(code)
