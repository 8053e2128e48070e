"""Where the program starts."""

import gc
import os
import sys
from contextlib import suppress


def _load_msgspec() -> None:
    """It can do without typing_extensions, which with `inspect` takes a twelfth of a roll."""
    if "typing_extensions" not in sys.modules:
        sys.modules["typing_extensions"] = None  # type: ignore[assignment]
        import msgspec  # noqa: F401

        del sys.modules["typing_extensions"]


def main() -> None:
    # A command makes few cycles and soon ends, so looking for them often is time wasted.
    gc.set_threshold(500_000)
    # Once glibc has taken back a block this large, it keeps freed memory for the next use.
    bytes(2**23)
    _load_msgspec()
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
