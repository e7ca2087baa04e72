"""Predictions, their metrics, and confidence intervals from resampling patients."""
