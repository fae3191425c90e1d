"""Many games between bots, on one core or on a cluster."""

from hexwar.simulation.estimates import Estimate
from hexwar.simulation.families import handicaps, perturbations
from hexwar.simulation.run import compare, simulate, sweep
from hexwar.simulation.summary import Comparison, Summary
from hexwar.simulation.sweeps import Sweep

__all__ = [
    "Comparison",
    "Estimate",
    "Summary",
    "Sweep",
    "compare",
    "handicaps",
    "perturbations",
    "simulate",
    "sweep",
]
