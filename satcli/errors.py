"""The one family of errors. Each message says what is wrong and what to do about it."""


class SatError(Exception):
    """satcli refused or failed, and recorded nothing."""


class UsageError(SatError):
    """The request makes no sense, whatever the campaign holds."""
