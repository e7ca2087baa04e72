"""Benchmarks and long reliability runs. Run each as `python -m bench.NAME` from the checkout."""
