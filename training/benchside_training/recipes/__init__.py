"""Recipes: short YAML files that configure training. The built-in ones are in this directory."""
