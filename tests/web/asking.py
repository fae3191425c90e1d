"""Talking to a server as its page does."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import hexwar
from hexwar import Match
from tests.core.toy import Toy


def request(url, body=None, **headers):
    """The status and the text of an answer: to a POST if there is a body."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=60)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body)
    connection.request("GET" if body is None else "POST", parts.path, data, headers)
    response = connection.getresponse()
    text = response.read().decode()
    connection.close()
    return response.status, text


def answer(url, body=None):
    status, text = request(url, body)
    assert status == 200, text
    return json.loads(text)


def board(link):
    return answer(f"{link}watch", {"version": -1})


def click(link, path, **body):
    """The status and the answer of a click on the board as it is now."""
    status, text = request(link + path, {"version": board(link)["version"], **body})
    return status, json.loads(text)


def play(link, *actions):
    status, table = click(link, "play", actions=actions)
    assert status == 200, table
    return table


def toy(*script, game=None, seed=1):
    """The toy game, in which blue draws a secret card and red chooses a secret plan."""
    match = Match((game or Toy()).start("raid"), seed, auto_roll=False)
    match.script(script)
    return match


def panzers_to_move():
    """The position of the README: two German battalions can drive to 2816 and attack 2715."""
    match = Match(hexwar.load("salerno").start("tournament"), seed=7)
    match.script(["place N1", "place S2"])
    return match


def about_to_leave_gela():
    """13.2.8: the 16th Infantry is still in the invasion box in the special movement phase."""
    units, markers = {"US-16": "invasion", "US-504": "africa"}, {"invasion_turn": 1}
    game = hexwar.load("sicily")
    return game.position(scenario="gela", phase="special movement", units=units, markers=markers)
