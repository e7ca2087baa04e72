"""Baseline servers to compare Benchside with. None of them stores anything or has a guard."""
