"""Sharing out scarce sources."""

from hexwar.mechanics import share_sources


def test_a_claimant_moves_over_to_make_room():
    claims = {"a": ["north", "south"], "b": ["north"]}
    served, left_out = share_sources(claims, {"north": 1, "south": 1})
    assert served == {"north": ["b"], "south": ["a"]}
    assert not left_out


def test_any_rival_for_a_full_source_could_be_left_out():
    claims = {"a": ["north"], "b": ["north"], "c": ["north"], "d": ["north", "south"]}
    served, left_out = share_sources(claims, {"north": 2, "south": 1})
    assert served == {"north": ["a", "b"], "south": ["d"]}
    assert left_out == {"a", "b", "c"}
