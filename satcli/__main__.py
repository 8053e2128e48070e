"""Where the program starts."""

import gc


def main() -> None:
    # A command makes few cycles and soon ends, so looking for them often, and again on the way
    # out, is time wasted.
    gc.set_threshold(500_000)
    from .cli import main

    try:
        main.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
