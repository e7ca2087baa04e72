"""A plain paho callback loop. Several workers are several such loops on a shared subscription."""

import json
import os
import socket

import paho.mqtt.client as paho

from bench.peers.classifier import Classifier, parse_options


def main():
    options = parse_options()
    for _ in range(options.workers - 1):
        if os.fork() == 0:
            break
    classify = Classifier(options)

    def on_message(client, _, message):
        client.publish(
            message.topic.replace("/request/", "/result/"), json.dumps(classify([message.payload])[0]), 1
        )

    client = paho.Client(paho.CallbackAPIVersion.VERSION2)
    client.on_message = on_message
    client.connect("127.0.0.1", options.port)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.subscribe("$share/peers/benchside/lab/request/#", 1)
    client.loop_forever()


if __name__ == "__main__":
    main()
