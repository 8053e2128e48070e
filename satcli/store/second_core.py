"""Reading a long history on two processor cores."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain, starmap
from mmap import mmap
from operator import attrgetter
from typing import Any, BinaryIO, TypeVar

from ..ledger.entry import Entry
from .toml.document import Document, Piece
from .toml.history import StoredHistory

T = TypeVar("T")
_WORTH_A_CORE = 500_000
"""Bytes, or some 1,500 records."""
_AHEAD = 2**20
"""How many bytes of results the child may have ready, so that a slow moment stalls neither."""
_FREE, _TAKEN, _SENT = b"\0", 1, 2


@contextmanager
def examined(
    document: Document, warn: Callable[[str], None], examine: Callable[[Entry], T], may_fork: bool
) -> Iterator[Iterator[tuple[Entry, T]]]:
    """Each record in order, with what `examine` makes of it. Any child starts on them at once."""

    def done(chunk: Piece) -> tuple[list[tuple[Entry, T]], list[str]]:
        warnings: list[str] = []
        entries = StoredHistory(document, warnings.append).read([chunk])
        # Python adapts code to the classes that it meets, so one kind at a time is quicker.
        found = {id(entry): examine(entry) for entry in sorted(entries, key=attrgetter("kind"))}
        return [(entry, found[id(entry)]) for entry in entries], warnings

    def told(pairs: list[tuple[Entry, T]], warnings: list[str]) -> list[tuple[Entry, T]]:
        for warning in warnings:
            warn(warning)
        return pairs

    chunks = list(StoredHistory(document, warn).chunks())
    is_shared = may_fork and len(document.data) > _WORTH_A_CORE and chunks and _is_free()
    with _shared(done, chunks) if is_shared else nullcontext(map(done, chunks)) as results:
        yield chain.from_iterable(starmap(told, results))


def _is_free() -> bool:
    """The work is forked, which is safe only on Linux, and only with no other thread."""
    alone = threading.active_count() == 1
    return sys.platform == "linux" and alone and len(os.sched_getaffinity(0)) > 1


@contextmanager
def _shared(work: Callable[[Piece], T], chunks: list[Piece]) -> Iterator[Iterator[T]]:
    """Like `map`. Each process takes the next chunk that is free, as either may be the slower."""
    marks = mmap(-1, len(chunks))

    def worked(then: int) -> Iterator[tuple[int, T]]:
        # There is no lock, as it does no harm if both take the same one.
        while (number := marks.find(_FREE, 0)) >= 0:
            marks[number] = _TAKEN
            result = work(chunks[number])
            marks[number] = then
            yield number, result

    def in_order(own: Iterator[tuple[int, T]], theirs: Iterator[tuple[int, T]]) -> Iterator[T]:
        ready: dict[int, T] = {}
        for number, chunk in enumerate(chunks):
            while number not in ready:
                found = (marks[number] != _SENT and next(own, None)) or next(theirs, None)
                # Whatever the child failed at is done here, so that its error is raised as usual.
                ready.update([found or (number, work(chunk))])
            yield ready.pop(number)

    with _in_child(worked(_SENT)) as theirs:
        yield in_order(worked(_TAKEN), theirs)


@contextmanager
def _in_child(items: Iterable[T]) -> Iterator[Iterator[T]]:
    """The items as a child process works them out, for as long as that goes well."""
    import fcntl

    child, (reader, writer) = 0, os.pipe()
    with open(reader, "rb") as source:
        with open(writer, "wb") as sink, suppress(OSError):
            fcntl.fcntl(sink, fcntl.F_SETPIPE_SZ, _AHEAD)
            if not (child := os.fork()):
                try:
                    source.close()
                    for item in items:
                        pickle.dump(item, sink)
                        sink.flush()
                finally:
                    os._exit(0)
        try:
            yield _received(source)
        finally:
            if child:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _received(source: BinaryIO) -> Iterator[Any]:
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(source)
