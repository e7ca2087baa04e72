"""mosec over HTTP."""

import os
import pickle

import mosec

from bench.peers.classifier import Classifier, parse_options


class Inference(mosec.Worker):
    def __init__(self):
        super().__init__()
        self._classify = Classifier(pickle.loads(bytes.fromhex(os.environ["PEER_OPTIONS"])))

    def deserialize(self, data):
        return data

    def forward(self, data):
        return self._classify(data) if isinstance(data, list) else self._classify([data])[0]


if __name__ == "__main__":
    import sys

    options = parse_options()
    # mosec reads the command line and the environment itself, and spawns its workers.
    os.environ["PEER_OPTIONS"] = pickle.dumps(options).hex()
    sys.argv[1:] = [
        "--address",
        "127.0.0.1",
        "--port",
        str(options.port),
        "--timeout",
        "60000",
        "--log-level",
        "error",
    ]
    server = mosec.Server()
    server.append_worker(Inference, num=options.workers, max_batch_size=options.batch, max_wait_time=2)
    server.run()
