"""Trains the network that finds white cells, red cells and the scale in a smear."""
