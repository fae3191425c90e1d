from hypothesis.internal.conjecture import providers

# Hypothesis mixes in the literals of whichever local modules have been imported, and has no setting
# against it. A seeded test would draw other examples alone, in a whole run, and against a wheel.
providers.is_local_module_file = lambda _: False
