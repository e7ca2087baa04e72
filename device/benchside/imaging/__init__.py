"""Pure functions that convert file bytes to network inputs."""
