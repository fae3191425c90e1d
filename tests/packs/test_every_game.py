"""What holds for the pack of every installed game."""

import re

import pytest

import hexwar
from hexwar.engine.audit import audit
from hexwar.packs.export import exported
from tests.packs.owner import (
    components,
    export,
    loaded,
    opened,
    saved,
    table,
    through_a_spreadsheet,
)


@pytest.fixture(params=["toy", *hexwar.games()])
def game(request):
    return loaded(request.param)


def sheets(game):
    return {name: text for name, text in exported(game.pack).items() if name.endswith(".csv")}


def test_an_export_has_no_fault_and_draws_no_warning(game, tmp_path):
    faults, warnings, sources = audit(type(game), export(tmp_path, game))
    assert (faults, warnings) == ([], [])
    assert sources.keys() == game.provenance.keys()


def test_an_export_is_the_same_pack_even_after_a_spreadsheet_has_saved_it(game, tmp_path):
    assert game.bundled_pack().overridden_by(export(tmp_path, game)) == game.pack
    tripped = {name: through_a_spreadsheet(text) for name, text in sheets(game).items()}
    assert game.bundled_pack().with_files(tripped) == game.pack


def test_no_exported_cell_is_a_formula(game):
    cells = {cell for text in sheets(game).values() for row in table(text) for cell in row}
    assert cells
    assert [cell for cell in cells if re.match(r"[=+@\t]|-(?!\d*$)", cell)] == []


def test_an_untidy_copy_of_every_file_gives_the_same_game(game, tmp_path):
    def untidy(text):
        header, *rows = table(through_a_spreadsheet(text))
        header = ["", *(heading.upper() for heading in reversed(header)), "Bemerkung"]
        rows = [["", *(f" {cell} " for cell in reversed(row)), "ok; geprüft"] for row in rows]
        return saved([["From my copy"], [], header, *reversed(rows), [""] * 3], ";").encode(
            "utf-16"
        )

    texts = {name: untidy(text) for name, text in sheets(game).items()}
    assert components(opened(tmp_path, texts, game)) == components(game)


def test_a_record_restores_the_same_pack(game):
    assert game.bundled_pack().restored(game.pack.stored()) == game.pack
