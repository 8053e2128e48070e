"""Where the program starts."""

import gc


def main() -> None:
    # A command makes few cycles and soon ends. Looking for them, while the modules load and again
    # on the way out, takes a tenth of a roll's time.
    gc.set_threshold(500_000)
    from satcli.cli import main

    try:
        main.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
