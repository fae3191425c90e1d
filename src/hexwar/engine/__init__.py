"""States, actions, steps, the sequence of play, views, positions, matches and records."""

from hexwar.engine import facts, verbs
from hexwar.engine.actions import Action, Offer, Verb
from hexwar.engine.advice import Advice, Blow, Line, Might
from hexwar.engine.choices import CheckStacks, ChoosePath
from hexwar.engine.events import Event, Result
from hexwar.engine.facts import EventKind
from hexwar.engine.game import Game, Option
from hexwar.engine.ledger import LedgerEntry
from hexwar.engine.map_files import MapFiles
from hexwar.engine.match import Bot, Match
from hexwar.engine.orders.execution import OrdersReport
from hexwar.engine.position import Position
from hexwar.engine.record import Record
from hexwar.engine.registry import games, load
from hexwar.engine.scenario import Scenario
from hexwar.engine.sequence import BeginPhase, Phase, PhaseKind
from hexwar.engine.state import State
from hexwar.engine.steps import CHANCE, Automatic, Chance, Decision, Role, Roll, Step
from hexwar.engine.view import HIDDEN, View

__all__ = [
    "CHANCE",
    "HIDDEN",
    "Action",
    "Advice",
    "Automatic",
    "BeginPhase",
    "Blow",
    "Bot",
    "Chance",
    "CheckStacks",
    "ChoosePath",
    "Decision",
    "Event",
    "EventKind",
    "Game",
    "LedgerEntry",
    "Line",
    "MapFiles",
    "Match",
    "Might",
    "Offer",
    "Option",
    "OrdersReport",
    "Phase",
    "PhaseKind",
    "Position",
    "Record",
    "Result",
    "Role",
    "Roll",
    "Scenario",
    "State",
    "Step",
    "Verb",
    "View",
    "facts",
    "games",
    "load",
    "verbs",
]
