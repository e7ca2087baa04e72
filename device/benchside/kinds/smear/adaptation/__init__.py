"""Adapt a model to one lab from its reviewed cells, on the appliance, using only NumPy."""

# These count human-labelled cells. With fewer, cross-validation could not show a gain.
MIN_CELLS, MIN_SPECIMENS = 50, 2
