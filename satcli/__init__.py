"""A dice roller and campaign ledger. The names here are the whole public API."""

TYPE_CHECKING = False  # typing is imported later, once `__main__` has tuned the start-up.
__version__ = "3.0.0"
__all__ = ["Campaign", "Odds", "Record", "SatError", "Seat", "Sheet", "Skill", "open_campaign"]

_HOMES = {
    "Odds": "games.rules.odds",
    "Record": "ledger.record",
    "SatError": "errors",
    "Seat": "campaign.seat",
    "Sheet": "world.characters",
    "Skill": "world.characters",
}

if TYPE_CHECKING:
    from .campaign.seat import Seat
    from .campaign.whole import Campaign, open_campaign
    from .errors import SatError
    from .games.rules.odds import Odds
    from .ledger.record import Record
    from .world.characters import Sheet, Skill
else:

    def __getattr__(name: str) -> object:
        """Load the API when it is first used, so that `__main__` can tune the start-up first."""
        if name not in __all__:
            raise AttributeError(f"module 'satcli' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"satcli.{_HOMES.get(name, 'campaign.whole')}"), name)
