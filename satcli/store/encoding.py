"""From the bytes that an editor saved to text."""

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

    text: str
    mark: bytes = b""
    wide: str = ""


def decode(name: str, data: bytes) -> Decoded:
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise SatError(f"{name} was saved by a word processor. Save it as plain text, in UTF-8.")
    wide = _wide_encoding(data)
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    try:
        text = data.decode(wide or "utf-8-sig")
    except UnicodeDecodeError as error:
        if wide:
            raise SatError(f"{name} is damaged or not text. Save it again as UTF-8.") from None
        raise BadFile(name, [_not_utf8(error)]) from None
    if "\n" not in text and "\r" in text:
        message = "Its lines end in a bare CR, as on old Macs. Save it with LF or CRLF line ends."
        raise BadFile(name, [Problem(1, message)])
    return Decoded(text, mark, wide[:6].upper())


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _WIDE_MARKS.items():
        if data.startswith(mark):
            return encoding
    zeros = [byte == 0 for byte in data[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else ""


def _not_utf8(error: UnicodeDecodeError) -> Problem:
    data, at = error.object, error.start
    letter = data[at : at + 1].decode("cp1252", "replace")
    return Problem(
        data.count(b"\n", 0, at) + 1,
        f'This is not UTF-8: byte 0x{data[at]:02X} is "{letter}" in Windows-1252 (ANSI). '
        "Save the file again with the encoding UTF-8.",
    )
