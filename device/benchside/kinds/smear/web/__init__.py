"""The routes, templates and scripts that smears add to the page."""
