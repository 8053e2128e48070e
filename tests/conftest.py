import os
import random
import signal
import time

import pytest
from hypothesis import HealthCheck, settings
from repositories import hub_of
from support import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The workers and all that they start speak English, in UTF-8, whatever the locale outside.
for name in [name for name in os.environ if name.startswith(("LC_", "LANG"))]:
    del os.environ[name]
os.environ |= {"LC_ALL": "C.UTF-8", "PYTHONUTF8": "1"}


@pytest.fixture(autouse=True)
def one_day(monkeypatch):
    """The log and the recap go by days, so a test that starts near midnight moves to noon."""
    now = time.localtime()
    if (now.tm_hour, now.tm_min) >= (23, 50):
        monkeypatch.setenv("TZ", f"NOON{time.gmtime().tm_hour - 12:+}")
        time.tzset()


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees the settings, campaigns or terminal of whoever runs it."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "XDG_")) or name in (
            "SAT_CAMPAIGN",
            "SAT_GM",
            "NO_COLOR",
            "COLUMNS",
            "LINES",
        ):
            monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text(
        "[user]\nname = GM\nemail = gm@example.com\n[init]\ndefaultBranch = main\n"
    )
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("LOCALAPPDATA", str(home / ".cache"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_EDITOR", "true")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


@pytest.fixture
def seeded_ids(monkeypatch):
    """For tests that look for a marker, which one random id in 8,000 spells."""
    monkeypatch.setattr("satcli.store.stamping.urandom", random.Random(1).randbytes)


@pytest.fixture
def empty(tmp_path):
    return Table(tmp_path)


@pytest.fixture
def table(empty):
    """A campaign with Magena and Tobin."""
    empty.sat("init --name Goblins")
    empty.sat("char add Magena --player Emma --fin 1 --trait stubborn=2")
    empty.sat("char add Tobin --player Sam --pwr 2 --skill climbing=2")
    return empty


@pytest.fixture
def hub(table):
    """The remote of that campaign, after its first sync."""
    hub = hub_of(table)
    table.sat("sync")
    return hub
