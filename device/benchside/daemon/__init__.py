"""The daemon, which connects the intakes, the journal, the worker and the deliveries."""
