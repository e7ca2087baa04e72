"""Groups the files of a scan into studies, for the daemon and for the commands."""
