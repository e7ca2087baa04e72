"""Clients of the daemon, over its control socket or through the broker."""
