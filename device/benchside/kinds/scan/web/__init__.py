"""The routes, templates and scripts that scans add to the page."""
