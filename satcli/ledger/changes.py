"""A change to one value, and the one function that applies changes."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from satcli.ledger.names import fold
from satcli.ledger.shapes import KEY, NUMBER, TEXT, Field, Group, Mismatch, Shape
from satcli.ledger.values import (
    Path,
    Values,
    is_counter,
    is_named,
    on_sheet,
    owner,
    shape_at,
    stored,
)

CHANGE = Group(
    {
        "path": Field(TEXT, "The value's dotted key at the top of the file."),
        "by": Field(NUMBER, "What was added to a counter."),
        "from": Field(Shape(), "The value before. Missing if there was none."),
        "to": Field(Shape(), "The value after. Missing if there is none."),
        "of": Field(KEY, "The record whose change this takes back or restores."),
    },
    required=["path"],
)


class Change(NamedTuple):
    """A counter's difference (`by`), or else a value's `old` and `new`.

    `label` is the last part of the path as it was typed, where that differs.
    """

    path: Path
    by: int | None = None
    old: Any = None
    new: Any = None
    of: str = ""
    label: str = ""

    def reverse(self) -> "Change":
        by = None if self.by is None else -self.by
        return self._replace(by=by, old=self.new, new=self.old)

    def as_dict(self) -> dict[str, Any]:
        parts = (*self.path[:-1], self.label or self.path[-1])
        quoted = (json.dumps(p, ensure_ascii=False) if re.search('[."]', p) else p for p in parts)
        shape = shape_at(self.path)
        # A zero or `false` reads better than a missing key.
        zero = shape.empty() if shape and self.by is None and not is_named(self.path) else None
        zero = zero if isinstance(zero, int) else None
        data = {
            "path": ".".join(quoted),
            "by": self.by,
            "from": zero if self.old is None else self.old,
            "to": zero if self.new is None else self.new,
            "of": self.of or None,
        }
        return {key: value for key, value in data.items() if value is not None}


class _Changes(Shape):
    wants = (
        "a list of changes, each with a path and either by (for a counter) or from and to, "
        "with values that the path can hold"
    )

    def read(self, value: Any) -> list[Change]:
        if type(value) is not list:
            raise Mismatch
        changes = []
        for raw in value:
            try:
                changes.append(_read_repeated(**raw))
            except TypeError:
                changes.append(_read_change(raw))
        return changes


CHANGES = _Changes()


@lru_cache(maxsize=4096, typed=True)
def _read_repeated(**raw: Any) -> Change:
    """Most changes come up again and again. One with a table in it cannot be a cache's key."""
    return _read_change(raw)


def _read_change(raw: Any) -> Change:
    data = CHANGE.read(raw)
    path, label = _parse_path(data["path"])
    old, new = data.get("from"), data.get("to")
    if shape := shape_at(path):
        if "by" in data and not is_counter(path):
            raise Mismatch
        # An adjustment may start from a count that the history has taken below zero.
        shape = NUMBER if is_counter(path) else shape
        old, new = (
            None if stored(path, value) is None else stored(path, shape.read(value))
            for value in (old, new)
        )
    return Change(path, data.get("by"), old, new, data.get("of", ""), label)


def adding(path: Path, by: int) -> list[Change]:
    return _labelled(Change(path, by)) if by else []


def setting(before: Values, path: Path, new: Any) -> list[Change]:
    """The change that sets a value, if it is one. None takes the value away."""
    [change] = _labelled(Change(path, new=stored(path, new)))
    change = change._replace(old=before.get(change.path))
    return [change] if change.old != change.new else []


def differences(before: Values, after: Values) -> list[Change]:
    return [
        change for path in {**after, **before} for change in setting(before, path, after.get(path))
    ]


def is_write_off(change: Change) -> bool:
    """A merge's raising to zero of a count that both sides spent."""
    return is_counter(change.path) and (change.old or 0) < 0 and not change.new


def net(changes: Iterable[Change]) -> list[Change]:
    """One change for each value, without those that cancel out."""
    joined: dict[tuple[Path, bool], Change] = {}
    for change in changes:
        key = change.path, change.by is None
        if first := joined.get(key):
            by = None if change.by is None else change.by + (first.by or 0)
            change = change._replace(by=by, old=first.old)
        joined[key] = change
    return [change for change in joined.values() if change.by or change.old != change.new]


def apply(values: dict[Path, Any], changes: Iterable[Change]) -> None:
    for change in changes:
        path = change.path
        new = change.new if change.by is None else (values.get(path, 0) + change.by) or None
        if new is None:
            values.pop(path, None)
        else:
            values[path] = new


def impossible(values: Values, touched: Iterable[Path]) -> list[Path]:
    """Counters out of range, and values left without a character, among the paths touched."""
    found = []
    for path in dict.fromkeys(touched):
        who, shape = owner(path), shape_at(path)
        if who and on_sheet(who, "name") not in values:
            found += [other for other in values if owner(other) == who and other not in found]
        elif shape and is_counter(path):
            try:
                shape.read(values.get(path, 0))
            except Mismatch:
                found.append(path)
    return found


def _labelled(change: Change) -> list[Change]:
    *parents, name = change.path
    if fold(name) == name:
        return [change]
    return [change._replace(path=(*parents, fold(name)), label=name)]


@lru_cache(maxsize=4096)
def _parse_path(text: str) -> tuple[Path, str]:
    try:
        parts = [
            json.loads(part) if part.startswith('"') else part
            for part in re.findall(r'"(?:[^"\\]|\\.)*"|[^."]+', text)
        ]
    except ValueError:
        raise Mismatch from None
    if not parts:
        raise Mismatch
    path = tuple(map(fold, parts))
    return path, parts[-1] if parts[-1] != path[-1] else ""
