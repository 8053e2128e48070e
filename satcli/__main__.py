"""Where the program starts."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader


def _load_msgspec() -> None:
    """It can do without typing_extensions, which with `inspect` takes a twelfth of a roll."""
    if "typing_extensions" not in sys.modules:
        sys.modules["typing_extensions"] = None  # type: ignore[assignment]
        import msgspec  # noqa: F401

        del sys.modules["typing_extensions"]


class _OwnModules:
    """Finds satcli's own modules at once, where Python would ask four finders for each."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith("satcli.")):
            return None
        file = f"{path[0]}{os.sep}{name.rpartition('.')[2]}.py"
        if not os.access(file, os.F_OK):
            return None
        spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
        spec.has_location = True
        return spec


def main() -> None:
    # A command makes few cycles and soon ends, so looking for them often is time wasted.
    gc.set_threshold(500_000)
    # Once glibc has taken back a block this large, it keeps freed memory for the next use.
    bytes(2**23)
    _load_msgspec()
    sys.meta_path.insert(0, _OwnModules)
    from .cli import main

    try:
        main.main()
    except SystemExit as stop:
        # Leave without taking every module apart. Files are closed by now, and these are flushed.
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            if isinstance(stop.code, int):
                os._exit(stop.code)
        raise


if __name__ == "__main__":
    main()
