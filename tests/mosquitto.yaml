# The broker and its clients, for the demo and the tests. An installed appliance uses the system's.
conda: [mosquitto]
