"""The worker process that analyses images, its supervisor in the daemon, and their protocol."""
