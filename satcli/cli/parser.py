"""Typer's parser for a declared command, which also gives its help, completion and mistakes."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, is_typeddict

import typer
from typer.core import TyperCommand, TyperGroup

from ..errors import Remedy, UsageError
from ..lines import arguments
from ..lines.arguments import is_text
from ..options import Everywhere, Option, flags_of
from .contexts import LITERAL, shared_options, with_values
from .guessing.commands import check_not_a_command, no_command
from .help import write_by_game, write_overview
from .invocation import Repl, Script, invoke, program_name
from .registry import (
    Argument,
    Command,
    below,
    command_at,
    command_for,
    command_named,
    implied_below,
)


def parse_and_run(arguments: Sequence[str], within: Script | Repl | None) -> int:
    try:
        code = build().main(
            arguments, program_name(), standalone_mode=False, windows_expand_args=False, obj=within
        )
    except typer.TyperException as error:
        raise _usage_error(error) from None
    return int(code or 0)


def help_for(words: Sequence[str]) -> str:
    """The help of the command that these words name."""
    context = build().make_context(program_name(), [], resilient_parsing=True)
    for word in words:
        found = context.command.get_command(context, word)
        context = found.make_context(word, [], parent=context, resilient_parsing=True)
    return str(context.get_help())


@cache
def build(path: str = "") -> Any:
    """The click command for `sat PATH`."""
    command = command_at(path)
    app = typer.Typer(add_completion=not path, rich_markup_mode=None)
    examples = "".join(f"\n  {example}" for example in command.examples)
    # \b keeps click from filling a paragraph.
    heading = "\b\nExamples:" if len(command.examples) > 1 else "\b\nExample:"
    settings: dict[str, Any] = {
        "help": f"{command.help}\n\n{examples and heading}{examples}".strip("\n"),
        "epilog": command.settings.get("more_help", ""),
        "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
    }
    if below(path):
        app.callback(cls=_Group, invoke_without_command=True, **settings)(_callback(command))
    else:
        app.command(cls=_Command, **settings)(_callback(command))
    built = typer.main.get_command(app)
    built.name = path or "sat"
    return built


class _Group(TyperGroup):
    @property
    def _path(self) -> str:
        return "" if self.name == "sat" else str(self.name)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        implied = implied_below(self._path) if self._path and args else None
        if implied and args[0] in implied.flags.keys() - command_at(self._path).flags.keys():
            args = [implied.settings["stands_for"], *args]
        rest = super().parse_args(ctx, list(args))
        _for_parser(self, ctx, args[: max(len(args) - len(rest) - 1, 0)] if rest else args, False)
        return rest

    def list_commands(self, ctx: Any) -> list[str]:
        return below(self._path)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        named = command_named(self._path, cmd_name)
        return named and build(named.path)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        """A command's name always wins. Any other word goes to the group's `*`, if it has one."""
        path, word = self._path, args[0]
        if command_named(path, word) or (word.startswith("-") and not is_text(word, [])):
            return super().resolve_command(ctx, args)
        if implied := implied_below(path):
            return implied.settings.get("stands_for"), build(implied.path), args
        if ctx.resilient_parsing:
            return None, None, []

        raise no_command(path, word, rest=args[1:])

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        """Once a word is begun, also the names that can stand in a command's place."""
        found = super().shell_complete(ctx, incomplete)
        if incomplete[:1].isalnum() and (implied := implied_below(self._path)):
            [words] = (p for p in build(implied.path).params if p.nargs == -1)
            found += words.shell_complete(ctx, incomplete)
        return found

    def format_options(self, ctx: Any, formatter: Any) -> None:

        if self._path:
            super().format_options(ctx, formatter)
        else:
            write_overview(formatter)


class _Command(TyperCommand):
    allow_extra_args = True  # So that they are refused below, with a remedy.

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            command = command_at(str(self.name))
            if not ctx.resilient_parsing:
                command.check_quoted(args)
                if command.has_roll_words and "--help" in args[1:-1]:
                    raise UsageError("--help shows the help, and takes no name.")
            extra = super().parse_args(ctx, _for_parser(self, ctx, args, command.has_roll_words))
            if extra and not ctx.resilient_parsing:
                ctx.fail(f'"{" ".join(extra)}" is more than this command takes')
            return extra
        except typer.TyperException as error:
            # Some of the parser's errors do not say which command they are about.
            vars(error)["ctx"] = ctx
            if str(self.name).endswith("*"):
                # The options of a mistyped command are a worse clue than its name.
                check_not_a_command(str(self.name)[:-1].strip(), args, {})
            raise

    def format_options(self, ctx: Any, formatter: Any) -> None:

        if "use" in command_at(str(self.name)).bundled:
            write_by_game(ctx, formatter)
        else:
            super().format_options(ctx, formatter)


def _for_parser(command: Any, ctx: Any, args: list[str], has_roll_words: bool) -> list[str]:
    """The line, with `-1`, `- a note` and a roll's `-mud` marked as the words that they are.

    Two values for an option that takes one are refused, as the parser would keep the last.
    """
    options = {flag: p for p in command.params for flag in (*p.opts, *p.secondary_opts)}
    is_word = arguments.is_roll_word if has_roll_words else arguments.is_text
    if ctx.resilient_parsing:
        return [LITERAL + w if w.startswith("-") and is_word(w, ()) else w for w in args]
    flags = {flag: p for flag, p in options.items() if flag.startswith("-")}
    words, named = arguments.split(args, {f: not p.is_flag for f, p in flags.items()}, is_word)
    arguments.check_once(named, {flag: p.name for flag, p in flags.items() if not p.multiple})
    words = arguments.name_first(words) if has_roll_words else words
    line = [LITERAL + word if word.startswith("-") and word != "-" else word for word in words]
    for flag, value in named:
        is_long = flag.startswith("--")
        line += [flag] if value is None else [f"{flag}={value}"] if is_long else [flag, value]
    return line


def _check_none_dropped(ctx: Any) -> None:
    """Refuse what was given before a command's name, if it would have no effect."""
    own = with_values(ctx.params)
    while ctx.parent:
        name, ctx = ctx.info_name, ctx.parent
        for key, value in with_values(ctx.params).items():
            if value and key not in Everywhere.__annotations__:
                raise UsageError(f"--{key} does nothing before {name}. Move it, or leave it out.")
            if own.setdefault(key, value) != value:
                raise UsageError(f"--{key} takes one value, and is given twice. Keep one.")


def _callback(command: Command) -> Callable[..., int]:
    """A function with the signature that typer needs, which runs the command."""

    def callback(ctx: typer.Context, **_: Any) -> int:
        if ctx.invoked_subcommand:
            return 0
        _check_none_dropped(ctx)
        return invoke(command, shared_options(ctx), ctx.obj)

    by_name, empty = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.empty
    own = (one for one in command.parameters if not is_typeddict(one.annotation))
    singles = [(p.name, empty if p.default is ... else p.default, p.annotation) for p in own]
    singles += [(name, None, _in_bundle(option)) for name, option in command.bundled.items()]
    parameters = [inspect.Parameter("ctx", by_name, annotation=typer.Context)] + [
        inspect.Parameter(name, by_name, default=default, annotation=_for_typer(name, hint))
        for name, default, hint in singles
    ]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {p.name: p.annotation for p in parameters}
    return callback


def _in_bundle(option: Option) -> object:
    """A bundle's values come as text, as the campaign's messages give a number's range."""
    kind = list[str] if option.repeats else str if option.takes else bool
    return Annotated[kind | None, option]


def _for_typer(name: str, hint: Any) -> object:
    [about] = hint.__metadata__

    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        from .complete import completions

        return completions(ctx, about.offers, incomplete)

    completer = about.offers and complete
    shared = {"help": about.help, "show_default": False, "autocompletion": completer}
    if isinstance(about, Argument):
        return Annotated[hint.__origin__, typer.Argument(metavar=about.name, **shared)]
    flags = flags_of(name, about)
    return Annotated[hint.__origin__, typer.Option(*flags, metavar=about.takes or None, **shared)]


def _usage_error(error: typer.TyperException) -> UsageError:
    message = error.format_message().replace(LITERAL, "").replace(ascii(LITERAL)[1:-1], "")
    context = getattr(error, "ctx", None)
    stop = "" if message.endswith((".", "?")) else "."
    path = context.command_path.split()[1:] if context else []
    command = command_for(path)[0]
    typed = [one.removeprefix("sat ") for one in command.examples[:1] if command.path]
    example = [part for line in typed for part in ("It is typed as in: ", Remedy(line), ". ")]
    return UsageError(f"{message}{stop} ", *example, "For help: ", Remedy(" ".join([*path, "-h"])))
