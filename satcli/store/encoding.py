"""From the bytes that an editor saved to valid UTF-8."""

import codecs
from typing import NamedTuple

from satcli.errors import SatError
from satcli.store.problems import BadFile, Problem

_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Decoded(NamedTuple):
    """`mark` is the byte order mark to keep, and `wide` the encoding that will become UTF-8."""

    utf8: bytes
    mark: bytes = b""
    wide: str = ""


def decode(name: str, data: bytes) -> Decoded:
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise SatError(f"{name} was saved by a word processor. Save it as plain text, in UTF-8.")
    wide = _wide_encoding(data)
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    try:
        data = data.decode(wide).encode() if wide else data.removeprefix(mark)
    except UnicodeDecodeError:
        raise SatError(f"{name} is damaged or not text. Save it again as UTF-8.") from None
    _check_utf8(name, data)
    if b"\n" not in data and b"\r" in data:
        message = "Its lines end in a bare CR, as on old Macs. Save it with LF or CRLF line ends."
        raise BadFile(name, [Problem(1, message)])
    return Decoded(data, mark, wide[:6].upper())


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _WIDE_MARKS.items():
        if data.startswith(mark):
            return encoding
    zeros = [byte == 0 for byte in data[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else ""


def _check_utf8(name: str, data: bytes) -> None:
    """A few lines at a time: making one string of a long history is several times slower."""
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + 2**15) + 1 or len(data)
        try:
            data[start:end].decode()
        except UnicodeDecodeError as error:
            at = start + error.start
            letter = data[at : at + 1].decode("cp1252", "replace")
            message = (
                f'This is not UTF-8: byte 0x{data[at]:02X} is "{letter}" in Windows-1252 (ANSI). '
                "Save the file again with the encoding UTF-8."
            )
            raise BadFile(name, [Problem(data.count(b"\n", 0, at) + 1, message)]) from None
        start = end
