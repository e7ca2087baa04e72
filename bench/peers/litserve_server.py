"""LitServe over HTTP."""

import base64

import litserve

from bench.peers.classifier import Classifier, parse_options


class Api(litserve.LitAPI):
    def __init__(self, options):
        super().__init__(max_batch_size=options.batch, batch_timeout=0.002 if options.batch > 1 else 0)
        self._options = options

    def setup(self, device):
        self._classify = Classifier(self._options)

    def decode_request(self, request):
        return base64.b64decode(request["image"])

    def batch(self, inputs):
        return inputs

    def predict(self, data):
        return self._classify(data) if isinstance(data, list) else self._classify([data])[0]


if __name__ == "__main__":
    options = parse_options()
    server = litserve.LitServer(
        Api(options), accelerator="cpu", workers_per_device=options.workers, timeout=60
    )
    server.run(host="127.0.0.1", port=options.port, log_level="error", generate_client_file=False)
