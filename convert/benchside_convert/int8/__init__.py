"""Builds a second, 8-bit IR for CPUs, and applies the accuracy gate that it must pass."""
