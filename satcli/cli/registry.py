"""The tree of commands. Only the one that is run is imported and built, to start quickly."""

import inspect
import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import Annotated, Any, NamedTuple, TypeVar, is_typeddict

import typer
from typer.core import TyperCommand, TyperGroup

from satcli.cli.call import LITERAL, Call, given
from satcli.errors import UsageError

MODULES = {
    "roll": "rolling",
    "odds": "odds",
    "amend": "rolling",
    "undo": "history",
    "status": "table",
    "advance": "characters",
    "bowl": "bowl",
    "setback": "characters",
    "scene": "table",
    "table": "table",
    "note": "history",
    "session": "sessions",
    "char": "characters",
    "log": "history",
    "replay": "history",
    "verify": "history",
    "stats": "sessions",
    "export": "export",
    "run": "script",
    "init": "files",
    "git": "files",
    "merge": "files",
    "schema": "files",
}
"""The module of each command, in the order that help lists them."""

Function = TypeVar("Function", bound=Callable[..., int | None])


class Spec(NamedTuple):
    function: Callable[..., int | None]
    examples: tuple[str, ...]
    more_help: str


# No option has a digit or a space in its name. `-m"over the wall"` is an option and its value.
_TEXT = re.compile(r"-+[\s\d>]|-(?![cmsu])\w+\s|--\w+\s")
SPECS: dict[str, Spec] = {}
_EVERYWHERE = {
    "campaign": Annotated[
        str | None, typer.Option("-c", "--campaign", metavar="PATH", help="The campaign file.")
    ],
    "personal": Annotated[
        bool | None, typer.Option("--personal", help="Use the personal campaign.")
    ],
    "json": Annotated[bool | None, typer.Option("--json", help="Print one JSON object a line.")],
}


def command(path: str, *examples: str, more_help: str = "") -> Callable[[Function], Function]:
    """Register a function as `sat PATH`.

    It takes a `Call`, then typer's parameters, and may return an exit code. A parameter whose type
    is a TypedDict stands for all of that type's options, and gets those that were given. A command
    with others below it is what runs when none of them is named.
    """

    def register(function: Function) -> Function:
        SPECS[path] = Spec(function, examples, more_help)
        return function

    return register


def below(path: str) -> list[str]:
    if not path:
        return list(MODULES)
    return [key.removeprefix(f"{path} ") for key in SPECS if key.startswith(f"{path} ")]


@cache
def build(path: str = "") -> Any:
    """The click command for `sat PATH`. Typer does not export that type."""
    if path:
        import_module(f"satcli.cli.{MODULES[path.split()[0]]}")
    spec = SPECS[path]
    app = typer.Typer(add_completion=not path, rich_markup_mode=None)
    examples = "".join(f"\n  {example}" for example in spec.examples)
    # \b keeps click from filling a paragraph.
    heading = "\b\nExamples:" if len(spec.examples) > 1 else "\b\nExample:"
    settings: dict[str, Any] = {
        "help": spec.function.__doc__,
        "epilog": f"{spec.more_help}\n\n{heading}{examples}".strip("\n"),
        "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
    }
    if below(path):
        app.callback(cls=_Group, invoke_without_command=True, **settings)(_callback(spec))
    else:
        app.command(cls=_Command, **settings)(_callback(spec))
    built = typer.main.get_command(app)
    built.name = path or "sat"
    return built


class _Group(TyperGroup):
    @property
    def _path(self) -> str:
        return "" if self.name == "sat" else str(self.name)

    def list_commands(self, ctx: Any) -> list[str]:
        return below(self._path)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        names = below(self._path)
        if cmd_name in names:
            return build(f"{self._path} {cmd_name}".strip())
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        prefix = f"sat {self._path}".strip()
        close = get_close_matches(cmd_name.lower(), names, n=1)
        advice = f"Did you mean {prefix} {close[0]}?" if close else f"To see them: {prefix} -h"
        raise UsageError(f'There is no command "{prefix} {cmd_name}". {advice}')


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Read `-1` and `- a note` as what they are, rather than as unknown options."""
        # The parser would keep the last in silence, and since -u may be repeated, people try.
        skills = args.count("-s") + args.count("--skill")
        if skills > 1 and self.name in ("roll", "odds", "amend") and not ctx.resilient_parsing:
            raise UsageError("A Risk roll takes one skill. Keep one -s.")
        try:
            return super().parse_args(ctx, [LITERAL * bool(_TEXT.match(a)) + a for a in args])
        except typer.TyperException as error:
            # Some of the parser's errors do not say which command they are about.
            vars(error)["ctx"] = ctx
            raise


def _callback(spec: Spec) -> Callable[..., int]:
    own = list(inspect.signature(spec.function).parameters.values())[1:]
    bundles = {p.name: p.annotation.__annotations__ for p in own if is_typeddict(p.annotation)}
    spread = {
        name: hint for hints in (*bundles.values(), _EVERYWHERE) for name, hint in hints.items()
    }

    def callback(ctx: typer.Context, **values: Any) -> int:
        if ctx.invoked_subcommand:
            return 0
        values = given(values)
        arguments = {p.name: values[p.name] for p in own if p.name in values}
        for name, hints in bundles.items():
            arguments[name] = {key: values[key] for key in hints if key in values}
        return spec.function(Call(ctx), **arguments) or 0

    by_name = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        inspect.Parameter("ctx", by_name, annotation=typer.Context),
        *(p.replace(kind=by_name) for p in own if p.name not in bundles),
        *(inspect.Parameter(n, by_name, default=None, annotation=h) for n, h in spread.items()),
    ]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {p.name: p.annotation for p in parameters}
    return callback
