"""A dice roller and campaign ledger. The names here are the whole public API."""

from typing import TYPE_CHECKING

__version__ = "2.0.0"
__all__ = ["Campaign", "Odds", "Record", "SatError", "Sheet", "Skill", "open_campaign"]

if TYPE_CHECKING:
    from .campaign import Campaign, Record, SatError, Sheet, Skill, open_campaign
    from .rules.odds import Odds
else:

    def __getattr__(name: str) -> object:
        """Load the API when it is first used, so that `__main__` can tune the start-up first."""
        if name not in __all__:
            raise AttributeError(f"module 'satcli' has no attribute {name!r}")
        from importlib import import_module

        home = "rules.odds" if name == "Odds" else "campaign"
        return getattr(import_module(f"satcli.{home}"), name)
