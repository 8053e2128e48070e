"""sat on a real pseudo-terminal, and what that terminal would show."""

import os
import shlex
import time
from contextlib import suppress

import pexpect
import pyte
from support import SAT

PATIENCE = 60


class Terminal:
    def __init__(self, table, line, rows=24, columns=80, env=None):
        self.child = pexpect.spawn(
            SAT[0],
            [*SAT[1:], *shlex.split(line)],
            cwd=table.folder,
            env=os.environ | (env or {}),
            dimensions=(rows, columns),
            encoding="utf-8",
            timeout=PATIENCE,
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        # The prompt asks where the cursor is before it draws its bar.
        self.screen.write_process_input = self.child.send
        self._stream = pyte.Stream(self.screen)
        self.written = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def rows(self):
        return [row.rstrip() for row in self.screen.display]

    def text(self):
        return "\n".join(self.rows())

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline and self._read(), self.text()

    def wait_for(self, *texts, gone=()):
        self.wait_until(
            lambda: all(t in self.text() for t in texts) and not any(t in self.text() for t in gone)
        )

    def wait_for_line(self, typed=""):
        """Wait until the prompt has this text, and its bar is drawn."""
        wanted = f"sat> {typed}".rstrip()
        self.wait_until(
            lambda: self.rows()[self.screen.cursor.y] == wanted and self.rows()[-2][:5] == "Scene"
        )

    def enter(self, line, *texts):
        """Type a line at the prompt, and wait for these texts and then the next prompt."""
        self.wait_for_line()
        self.child.send(line)
        self.wait_for_line(line)
        self.child.send("\r")
        self.wait_for(*texts)
        self.wait_for_line()

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        self.child.setwinsize(rows, columns)

    def ended(self):
        """The exit code."""
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, self.text()
        self.child.wait()
        return self.child.exitstatus

    def _read(self):
        try:
            with suppress(pexpect.TIMEOUT):
                text = self.child.read_nonblocking(2**16, timeout=0.05)
                self.written += text
                self._stream.feed(text)
        except pexpect.EOF:
            return False
        return True
