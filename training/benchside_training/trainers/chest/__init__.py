"""Generates text annotations for chest X-rays, after Shin et al. 2016, "Learning to Read Chest X-Rays"."""
