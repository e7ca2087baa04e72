"""The MQTT intake. A request is acknowledged only after it is committed to the journal."""

import time

from benchside.component import Component
from benchside.config import Config
from benchside.intake.ingest import IngestRequest, IngestSink
from benchside.journal.images import InputRecord
from benchside.journal.outbox import TopicAddress
from benchside.mqtt.connection import MqttMessage
from benchside.mqtt.homes import compute_routing_key
from benchside.mqtt.topics import RequestTopic, is_valid_response_topic, to_result_topic
from benchside.reasons import Reason
from benchside.results import make_rejected_answer

_MAX_UNCOMMITTED_BYTES = 128 << 20


class MqttIntake(Component):
    def __init__(self, config: Config, sink: IngestSink) -> None:
        self.config = config
        self._sink = sink
        self._skipping = False
        self._dropped_count = 0

    @property
    def warnings(self) -> list[str]:
        return (
            [f"{self._dropped_count:,} requests at QoS 0 were lost to a full disk"]
            if self._dropped_count
            else []
        )

    @property
    def is_skipping(self) -> bool:
        """Whether a pause has left requests on the broker."""
        return self._skipping

    def is_full(self) -> bool:
        """Return whether reading must wait for the next commit.

        While intake is paused, reading continues so that results are still published.
        """
        return self._sink.is_full and not self._sink.is_paused

    def consume_resume_signal(self) -> bool:
        """Return True once after a pause that left requests unacknowledged, which the broker must resend."""
        resumed = self._skipping and not self._sink.is_paused
        self._skipping = self._skipping and not resumed
        return resumed

    def get_routing_key(self, request: RequestTopic) -> str | None:
        return self.get_specimen_key(request.model, self.config.specimens.extract_name(request.path))

    def get_specimen_key(self, model: str, specimen: str | None) -> str | None:
        """Return the routing key of a request, or None if any board can answer it.

        Only its headers tell which study a file belongs to, so all files of such a model have one key.
        """
        if self._sink.assembles_inputs(model):
            return compute_routing_key(model, None)
        return compute_routing_key(model, specimen) if specimen else None

    def handle_request(self, request: RequestTopic, message: MqttMessage) -> None:
        if message.qos and (self._skipping or self._sink.is_paused):
            self._skipping = True
        elif self._sink.is_paused and self._sink.uncommitted_bytes > _MAX_UNCOMMITTED_BYTES:
            self._dropped_count += 1
        else:
            ingest_request = IngestRequest(
                self._build_record(request, message), _build_reply_addresses(message), message.acknowledge
            )
            ingest_request.retained = message.retained
            self._sink.ingest(ingest_request)

    def _build_record(self, request: RequestTopic, message: MqttMessage) -> InputRecord:
        image = InputRecord(
            intake="mqtt",
            model=request.model,
            specimen=self.config.specimens.extract_name(request.path),
            name=request.id,
            source=message.topic,
            sha256=message.sha256,
            size=message.size,
            received=time.time(),
            data=message.payload,
        )
        if not request.id:
            image.rejection = make_rejected_answer(
                Reason.BAD_TOPIC, "the topic must end in request/<model>/[<specimen>/]<id>"
            )
        elif message.size > len(message.payload):
            image.data, image.rejection = (
                None,
                make_rejected_answer(
                    Reason.TOO_LARGE, "the file is over limits.file_mib on the board that received it"
                ),
            )
        return image


def _build_reply_addresses(message: MqttMessage) -> list[TopicAddress]:
    default_topic, response_topic = to_result_topic(message.topic), message.response_topic
    addresses = [
        TopicAddress(default_topic, message.correlation_data if response_topic == default_topic else None)
    ]
    if response_topic and response_topic != default_topic and is_valid_response_topic(response_topic):
        addresses.append(TopicAddress(response_topic, message.correlation_data, is_response_topic=True))
    return addresses
