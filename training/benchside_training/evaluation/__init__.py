"""Evaluation of models on unseen patients, and the resulting reports."""
