"""A dice roller and campaign ledger. The names here are the whole public API."""

from satcli.api import Campaign, open_campaign
from satcli.errors import SatError
from satcli.ledger.records import Record
from satcli.ledger.state import Sheet
from satcli.rules.odds import Odds
from satcli.rules.progression import Skill

__version__ = "1.0.0"
__all__ = ["Campaign", "Odds", "Record", "SatError", "Sheet", "Skill", "open_campaign"]
