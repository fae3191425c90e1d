"""Many games between bots, on one core or on a cluster."""

from hexwar.simulation.estimates import Estimate
from hexwar.simulation.run import compare, simulate
from hexwar.simulation.summary import Comparison, Summary

__all__ = ["Comparison", "Estimate", "Summary", "compare", "simulate"]
