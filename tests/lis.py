"""A scripted LIS on loopback, and the daemon's LIS components without the rest of the daemon."""

import asyncio
import contextlib
import socket
import socketserver
import threading
import time
from types import SimpleNamespace

import msgspec

from benchside.config import Config
from benchside.daemon.boards import BoardCoordinator
from benchside.journal.writer import Journal
from benchside.kinds.smear.count_updater import CountUpdater
from benchside.kinds.smear.counts import commands
from benchside.kinds.smear.lis.delivery import DeliveryTiming
from benchside.kinds.smear.lis.messages import list_specimen_messages
from benchside.kinds.smear.lis.requests import LisRequest
from benchside.kinds.smear.lis.service import LisService
from benchside.kinds.smear.lis.settings import LisSettings
from tests.harness import wait_until

ACK_HEADER = "MSH|^~\\&|LIS||||20270102||ACK|1|P|2.5.1\r"
TEST_TIMING = DeliveryTiming(initial_backoff_s=0.02, max_backoff_s=0.02, interval_s=0.02)


def frame_text(text):
    return f"\x0b{text}\x1c\r"


def frame_ack(segments):
    return frame_text(f"{ACK_HEADER}{segments}\r")


ACCEPTANCE = frame_ack("MSA|AA|{id}")


class ParsedMessage:
    """Splits an HL7 message without the product's parser. Except in MSH, an index is a field number."""

    def __init__(self, data):
        self.text = data.decode().strip("\x0b\x1c\r")
        self.rows = [line.split("|") for line in self.text.split("\r")]

    def list_rows(self, segment_id):
        return [row + [""] * 30 for row in self.rows if row[0] == segment_id]

    def get_field(self, segment_id, number):
        return self.list_rows(segment_id)[0][number - (segment_id == "MSH")]

    @property
    def observations(self):
        return {row[3].split("^")[0]: row for row in self.list_rows("OBX")}

    @property
    def notes(self):
        return [row[3] for row in self.list_rows("NTE")]

    @property
    def summary(self):
        """The accession and the result status."""
        return f"{self.get_field('OBR', 3)} {self.get_field('OBR', 25)}"


def receive_block(connection):
    data = b""
    while not data.endswith(b"\x1c\r") and (chunk := connection.recv(1)):
        data += chunk
    return data


class ScriptedLis(socketserver.ThreadingTCPServer):
    """Answers a message with `reply`, or with `reply(message)`. `{id}` stands for its control ID.

    It keeps a connection open until the client closes it, unless the reply is None.
    """

    daemon_threads, block_on_close, request_queue_size = True, False, 32

    def __init__(self, tls_context=None):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.tls_context = self.server_address[1], tls_context
        self.reply, self.received, self.later_blocks = ACCEPTANCE, [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def summaries(self):
        return [message.summary for message in self.received]

    def finish_request(self, connection, _):
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            if self.tls_context:
                connection = stack.enter_context(self.tls_context.wrap_socket(connection, server_side=True))
            if not (data := receive_block(connection)):
                return
            message, reply = ParsedMessage(data), self.reply
            self.received.append(message)
            if (text := reply(message) if callable(reply) else reply) is not None:
                connection.sendall(text.replace("{id}", message.get_field("MSH", 10)).encode())
                while block := receive_block(connection):
                    self.later_blocks.append(block)


def exchange_blocks(port, text, *, tls_context=None, encoding="utf-8"):
    """Send the message `text` to the order listener on `port`, and return its first response, or None."""
    with socket.create_connection(("127.0.0.1", port), 30) as plain, contextlib.ExitStack() as stack:
        connection = (
            stack.enter_context(tls_context.wrap_socket(plain, server_hostname="127.0.0.1"))
            if tls_context
            else plain
        )
        with contextlib.suppress(OSError):
            connection.sendall(frame_text(text).encode(encoding))
            return ((data := receive_block(connection)) and ParsedMessage(data)) or None


class LisAppliance:
    """Runs the real journal writer, count updater and LIS components on an event loop in a thread."""

    def __init__(self, builder, port):
        self.builder, self._port = builder, port
        self._loop, self._journal = asyncio.new_event_loop(), None
        self._errors = []
        self._loop.set_exception_handler(lambda _, context: self._errors.append(context))
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def close(self):
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        assert not self._errors, self._errors

    def start(self, *, has_lis=True, **settings):
        """Start or restart with the `lis` keys `settings`."""
        self.stop()
        lis = msgspec.convert(
            {"host": "127.0.0.1", "port": self._port, **settings},
            LisSettings,
            dec_hook=lambda type_, value: value,
        )
        self.config = Config(data=self.builder.data_directory.root, lis=lis if has_lis else None)
        self._call(self._start_components())
        return self

    def stop(self):
        if self._journal:
            self._call(self._stop_components())

    def add_specimen(self, name, cell_counts=None):
        """Store results for a new specimen, and return its id once it is counted."""
        last_id = self._get_last_specimen_id()
        now = self._journal.clock.now()
        for label, cell_count in (cell_counts or {"lymphocyte": 2}).items():
            for _ in range(cell_count):
                self.builder.add_result(label, name, at=time.time(), monotonic_time=now)
        self._loop.call_soon_threadsafe(self._counting.schedule_update)
        wait_until(lambda: self._get_last_specimen_id() > last_id, interval_s=0.005)
        return last_id + 1

    def run_command(self, specimen_id, command):
        """Return why `command` was refused, or None."""
        request = commands.ReviewRequest(specimen_id, "Ada", command)
        return self._call(self._counting.execute_review(request, unread_count=0)).refusal

    def sign_specimen(self, specimen_id, comment=""):
        """Sign the specimen, as an amendment if it is signed. Return why that was refused, or None."""
        if self.builder.get_count(specimen_id).signed:
            self.run_command(specimen_id, commands.AmendCommand("A second look"))
        revision = self.builder.get_count(specimen_id).revision
        return self.run_command(specimen_id, commands.SignCommand(revision, comment, "Leukopenia"))

    def send_request(self, action, target_id):
        return self._call(self._service.execute_request(LisRequest(action, target_id, "Ada"))).refusal

    def list_messages(self, specimen_id):
        return list_specimen_messages(self.builder.db, specimen_id)

    def wait_for_states(self, specimen_id, *states):
        wait_until(lambda: tuple(message.state for message in self.list_messages(specimen_id)) == states, 20)

    def get_warnings(self):
        async def join_warnings():
            return " · ".join(
                filter(None, (text for part in self._service.components for text in part.warnings))
            )

        return self._call(join_warnings())

    def _get_last_specimen_id(self):
        return self.builder.db.execute("SELECT coalesce(max(id), 0) FROM specimens").fetchall()[0][0]

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    async def _start_components(self):
        self._journal = Journal(self.config.data_directory)
        self._service = LisService(self.config, self._journal, lambda: None, TEST_TIMING)
        boards = BoardCoordinator(self.config, self._journal, SimpleNamespace(session=None), None)
        self._counting = CountUpdater(self.config, self._journal, boards, [self._service])
        for component in self._service.components:
            await component.start()
        self._tasks = [asyncio.create_task(component.run()) for component in self._service.components]

    async def _stop_components(self):
        for task, component in zip(self._tasks, self._service.components, strict=True):
            task.cancel()
            await component.stop()
        outcomes = await asyncio.gather(*self._tasks, return_exceptions=True)
        self._errors += [outcome for outcome in outcomes if isinstance(outcome, Exception)]
        await self._journal.close()
        self._journal = None
