"""Giving part of a long job to another processor core."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

T = TypeVar("T")


def is_free() -> bool:
    """The job is forked, which is safe only on Linux, and only with no other thread."""
    alone = threading.active_count() == 1
    return sys.platform == "linux" and alone and len(os.sched_getaffinity(0)) > 1


@contextmanager
def meanwhile(job: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Start a job that only reads, and give what waits for its result.

    If it fails there in any way, it is done here, so that its error is raised as usual.
    """
    reader, writer = os.pipe()
    try:
        child = os.fork()
    except OSError:
        child = -1
    if not child:
        try:
            os.close(reader)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            with open(writer, "wb") as pipe:
                pipe.write(pickle.dumps(job()))
        finally:
            os._exit(0)
    os.close(writer)

    def result() -> T:
        try:
            return cast(T, pickle.loads(answer.read()))
        except (EOFError, pickle.UnpicklingError):
            return job()

    with open(reader, "rb") as answer:
        try:
            yield result
        finally:
            if child > 0:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
