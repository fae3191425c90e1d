"""A pack as files for an owner to edit."""

import csv
import io

from hexwar.packs.manifest import Declaration, fingerprint
from hexwar.packs.pack import LEDGER, MANIFEST, Pack
from hexwar.packs.spreadsheet import guarded
from hexwar.packs.text import every_line

_BYTE_ORDER_MARK = "\ufeff"


def exported(pack: Pack) -> dict[str, str]:
    """Return the text of each file to write, the owner's `pack.toml` among them."""
    files = pack.files.without(LEDGER, MANIFEST)
    bundled = Pack(pack.package).files
    marks = {name: fingerprint(name, bundled[name]) for name in files if name in bundled}
    marks |= dict.fromkeys(pack.stale, "earlier")
    texts = {
        name: _for_a_spreadsheet(name, text) if name.endswith(".csv") else text
        for name, text in files.items()
    }
    return {MANIFEST: Declaration(pack.vouched, marks, pack.numbering).text(pack.package), **texts}


def _for_a_spreadsheet(name: str, text: str) -> str:
    lines = every_line(name, text)
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(guarded, line.cells) for line in lines)
    # Without the mark, Excel takes UTF-8 for the local code page.
    return out.getvalue() if out.getvalue().isascii() else _BYTE_ORDER_MARK + out.getvalue()
