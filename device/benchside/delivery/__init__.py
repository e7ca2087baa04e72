"""The deliveries: result files, MQTT and the LIS. Each sends messages from the journal's outbox."""
