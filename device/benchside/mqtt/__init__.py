"""The MQTT client: broker settings, topics, and a connection that reconnects automatically."""
