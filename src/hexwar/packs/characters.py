"""From the bytes that an editor or a spreadsheet saved, to plain characters."""

import re
import unicodedata

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# A Japanese keyboard's minus key gives the long-vowel mark.
_LONG_VOWEL_AS_A_DASH = re.compile("(?<![\u3040-\u30ff])\u30fc")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932")


def encoding(data: bytes) -> str:
    """Return the name of the encoding of some bytes: UTF-8, UTF-16, Shift-JIS or Windows-1252."""
    import chardet  # Loaded on first use, to keep `import hexwar` quick.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return (found["encoding"] or "utf-8").lower()


def decode(data: bytes) -> str:
    """Return text with plain newlines."""
    text = data.decode(encoding(data), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """Return text with ordinary digits, letters, spaces and dashes, and nothing invisible."""
    if text.isascii():
        return text
    forms = "".join(map(_plain_form, unicodedata.normalize("NFC", text)))
    text = unicodedata.normalize("NFC", forms).translate(_DASHES).translate(_INVISIBLE)
    return _LONG_VOWEL_AS_A_DASH.sub("-", text)


def _plain_form(character: str) -> str:
    """Return a character's plain form. 1½ must not become 11/2, nor a footnoted 2¹ become 21."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    if kind in ("<super>", "<sub>"):
        return character
    return (" " if kind == "<fraction>" else "") + unicodedata.normalize("NFKC", character)
