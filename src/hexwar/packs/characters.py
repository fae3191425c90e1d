"""From the bytes that an editor or a spreadsheet saved, to plain characters."""

import codecs
import re
import unicodedata
from contextlib import suppress

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# A Japanese keyboard's minus key gives the long-vowel mark.
_LONG_VOWEL_AS_A_DASH = re.compile("(?<![\u3040-\u30ff])\u30fc")
_KANA_OR_FULL_WIDTH = re.compile("[\u3000-\u30ff\uff01-\uff5e]|[\uff66-\uff9f]{3}")
_KANJI = re.compile("[\u4e00-\u9fff]{2,}|(?<![0-9A-Za-z])[\u4e00-\u9fff](?![A-Za-z])")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_FIRST_RARE_KANJI = 0xE0


def decode(data: bytes) -> str:
    """Text with plain newlines, from UTF-8, UTF-16, Shift-JIS or Windows-1252."""
    return _text(data).replace("\r\n", "\n").replace("\r", "\n")


def utf_16(data: bytes) -> str:
    """The kind of UTF-16 that some bytes are in, or nothing."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[0:200:2], data[1:200:2]
    if 2 * odd.count(0) > len(odd) > 2 * even.count(0):
        return "utf-16-le"
    return "utf-16-be" if 2 * even.count(0) > len(even) > 2 * odd.count(0) else ""


def _text(data: bytes) -> str:
    if encoding := utf_16(data):
        return data.decode(encoding, errors="replace")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    with suppress(UnicodeDecodeError):
        japanese = data.decode("cp932")
        # Windows-1252 has no character 0x81, with which Shift-JIS begins its signs.
        if b"\x81" in data or _reads_as_japanese(japanese):
            return japanese
    return data.decode("cp1252", errors="replace")


def _reads_as_japanese(text: str) -> bool:
    """Misread, the é and j of Béja make a kanji too: but a rare one, and inside a Latin word."""
    if _PRIVATE_USE.search(text):
        return False
    kanji = (character for run in _KANJI.findall(text) for character in run)
    common = any(character.encode("cp932")[0] < _FIRST_RARE_KANJI for character in kanji)
    return common or bool(_KANA_OR_FULL_WIDTH.search(text))


def plain(text: str) -> str:
    """Text with ordinary digits, letters, spaces and dashes, and nothing invisible."""
    if text.isascii():
        return text
    forms = "".join(map(_plain_form, unicodedata.normalize("NFC", text)))
    text = unicodedata.normalize("NFC", forms).translate(_DASHES).translate(_INVISIBLE)
    return _LONG_VOWEL_AS_A_DASH.sub("-", text)


def _plain_form(character: str) -> str:
    """A character's plain form, such that 1½ does not become 11/2, nor a footnoted 2¹ become 21."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    if kind in ("<super>", "<sub>"):
        return character
    return (" " if kind == "<fraction>" else "") + unicodedata.normalize("NFKC", character)
