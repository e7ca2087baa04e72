"""The review page, which runs in a process of its own beside the daemon."""
