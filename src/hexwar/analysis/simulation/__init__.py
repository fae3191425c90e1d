"""Many games between bots, on one core or on a cluster."""

from hexwar.analysis.simulation.estimates import Estimate
from hexwar.analysis.simulation.run import compare, simulate
from hexwar.analysis.simulation.summary import Comparison, Summary

__all__ = ["Comparison", "Estimate", "Summary", "compare", "simulate"]
