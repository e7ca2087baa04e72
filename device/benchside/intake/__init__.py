"""The intakes: directories, MQTT and the page.

Each produces ingest requests, and depends on neither the worker nor delivery.
"""
