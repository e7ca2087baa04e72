"""The commands that smears add to `benchside`."""
