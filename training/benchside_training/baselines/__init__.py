"""Simple models on tables and histograms, which a deep network must outperform to justify its cost."""
