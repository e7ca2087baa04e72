"""Chest X-rays: a classifier whose label is continued into an annotation."""
