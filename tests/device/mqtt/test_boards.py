"""Three real boards give each specimen one count and each study one result, through joins and outages."""

import contextlib
import itertools
import signal

import pytest

from benchside.journal.database import open_journal_readonly
from benchside.kinds.smear.counts.commands import ReviewRequest, SignCommand, send_review
from benchside.kinds.smear.counts.queries import load_specimen
from benchside.kinds.smear.counts.signing import find_signing_blocker
from benchside.mqtt.homes import SESSION_FORMAT, GroupView, compute_routing_key
from benchside.mqtt.topics import SessionInfo
from benchside.specimens.queries import find_specimens
from tests.harness import Broker, Daemon, Publisher, wait_until
from tests.scanners import make_dicom_study

NAMES = "one", "two", "three"


def find_hashed_home(model, specimen):
    note = SessionInfo(format=SESSION_FORMAT, client_id="", subscription="")
    view = GroupView(NAMES[0], dict.fromkeys(NAMES[1:], note))
    return view.find_home(compute_routing_key(model, specimen))


class Site:
    def __init__(self, broker, boards, client, cell):
        self.broker, self.boards, self.client, self._cell = broker, boards, client, cell
        self._names = (f"S{index}" for index in itertools.count())

    def choose_specimen(self, home):
        return next(name for name in self._names if find_hashed_home("leukemia", name) == home)

    def get_image(self, specimen, index):
        return self._cell + f"{specimen}/{index}".encode()

    def send_images(self, specimen, indices, **properties):
        for index in indices:
            path = f"leukemia/{specimen}/{index}"
            self.client.publish_request(
                path, self.get_image(specimen, index), **properties
            ).wait_for_publish()

    def load_counts(self, specimen):
        counts = {}
        for name, board in self.boards.items():
            with contextlib.closing(open_journal_readonly(board.data_directory)) as db:
                for specimen_id in find_specimens(db, name=specimen, model=None, since=None, until=None):
                    counts[name] = load_specimen(db, specimen_id).count
        return counts

    def wait_for_counts(self, specimen, **expected):
        """Wait until exactly the boards in `expected` have a count, with that (images, partial)."""

        def get_summaries():
            return {name: (count.images, count.partial) for name, count in self.load_counts(specimen).items()}

        with contextlib.suppress(TimeoutError):
            wait_until(lambda: get_summaries() == expected, 40, interval_s=0.1)
        assert get_summaries() == expected

    def wait_for_claim(self, name, specimen):
        key = compute_routing_key("leukemia", specimen).encode()
        with Publisher(self.broker, f"benchside/lab/session/{name}") as observer:
            wait_until(lambda: any(key in message.payload for message in list(observer.messages)))

    def get_blocker(self, name, specimen):
        with contextlib.closing(open_journal_readonly(self.boards[name].data_directory)) as db:
            return find_signing_blocker(db, self.load_counts(specimen)[name]) or ""

    def sign_specimen(self, name, specimen):
        """Return the refusal, or None."""
        count = self.load_counts(specimen)[name]
        request = ReviewRequest(count.number, "Ada", SignCommand(count.revision, few_cells_reason="a test"))
        return send_review(self.boards[name].data_directory, request).refusal

    def start_boards(self):
        for board in self.boards.values():
            if board.process is None or board.process.poll() is not None:
                board.start()
        for board in self.boards.values():
            board.wait_for_status(lambda status: not status.troubles)


@pytest.fixture(scope="module")
def site(tmp_path_factory, tiny_bundle, lesion_bundle, cell_bytes):
    """The boards are not started."""
    directory, bundles = tmp_path_factory.mktemp("boards"), {"leukemia": tiny_bundle, "scan": lesion_bundle}
    with contextlib.ExitStack() as stack:
        broker = stack.enter_context(Broker(directory / "broker"))
        config = {"models": list(bundles), "mqtt": {"url": broker.url, "share": "boards"}}
        config |= {"limits": {"file_mib": 1}, "folders": {"incomplete_s": 1}}
        boards = {name: Daemon(directory / name, bundles=bundles, appliance=name, **config) for name in NAMES}
        for board in boards.values():
            stack.callback(board.kill)
        topics = "benchside/lab/result/#", "benchside/lab/specimen/#", "answers"
        yield Site(broker, boards, stack.enter_context(Publisher(broker, *topics)), cell_bytes("lymphocyte"))
    assert not any("unexpected error" in board.log for board in boards.values() if board.process)


def test_an_open_specimen_stays_at_its_home_when_boards_join(site):
    """It must run first, while no board has joined."""
    specimen = site.choose_specimen("three")
    site.boards["one"].start()
    site.send_images(specimen, range(3))
    site.start_boards()
    site.send_images(specimen, range(9))
    site.wait_for_counts(specimen, one=(9, False))


def test_a_hand_off_keeps_the_response_topic_and_the_rejection_of_an_oversized_file(site):
    site.start_boards()
    specimen = site.choose_specimen("two")
    for index in range(3):
        site.client.publish_request(f"leukemia/{specimen}/large{index}", bytes((1 << 20) + 1 + index))
    site.send_images(specimen, range(3), ResponseTopic="answers", CorrelationData=b"7")
    site.wait_for_counts(specimen, two=(3, False))
    assert site.load_counts(specimen)["two"].rejected_images == 3
    assert {site.client.wait_for_result(f"leukemia/{specimen}/large{i}")["reason"] for i in range(3)} == {
        "too_large"
    }
    wait_until(lambda: len(site.client.get_payloads("answers")) == 3)
    replies = [message for message in site.client.messages if message.topic == "answers"]
    assert {message.properties.CorrelationData for message in replies} == {b"7"}


def test_signing_and_studies_wait_for_a_killed_board_and_are_whole_after_its_restart(site):
    site.start_boards()
    victim = next(name for name in NAMES if name != find_hashed_home("scan", None))
    home = next(name for name in NAMES if name != victim)
    specimen, victims_specimen = site.choose_specimen(home), site.choose_specimen(victim)
    site.send_images(specimen, range(6))
    site.wait_for_counts(specimen, **{home: (6, False)})
    site.boards[victim].send_signal(signal.SIGSTOP)
    site.send_images(specimen, range(3, 12))
    site.send_images(victims_specimen, range(6))
    for index, (name, data) in enumerate(make_dicom_study().items()):
        site.client.publish_request(f"scan/P1/{index % 2}/{name.replace('/', '-')}", data)
    site.wait_for_counts(specimen, **{home: (10, False)})
    assert f"board {victim} does not respond" in site.sign_specimen(home, specimen)

    site.boards[victim].kill()
    wait_until(lambda: f"board {victim} is down" in site.get_blocker(home, specimen))
    assert f"board {victim} is down" in site.sign_specimen(home, specimen)
    site.boards[home].drop_file("leukemia/inbox-only/a.jpg", site.get_image("inbox-only", 0))
    site.wait_for_counts("inbox-only", **{home: (1, False)})
    assert site.sign_specimen(home, "inbox-only") is None

    site.start_boards()
    site.wait_for_counts(specimen, **{home: (12, False)})
    site.wait_for_counts(victims_specimen, **{victim: (6, False)})
    wait_until(lambda: site.sign_specimen(home, specimen) is None)
    for board in site.boards.values():
        board.wait_for_status(lambda status: not (status.queue or status.outbox))
    [topic] = [message.topic for message in site.client.messages if "/result/scan/" in message.topic]
    [result] = site.client.get_payloads(topic)
    assert (result["status"], result["lesion"]["side"]) == ("ok", "left")


def test_a_name_on_two_boards_is_partial_until_its_images_are_sent_again(site):
    site.start_boards()
    specimen = site.choose_specimen("three")
    for name, index in (("one", 0), ("one", 1), ("two", 2)):
        site.boards[name].drop_file(f"leukemia/{specimen}/{index}.jpg", site.get_image(specimen, index))
    site.wait_for_counts(specimen, one=(2, True), two=(1, True))
    wait_until(lambda: "board two holds 1 more" in site.get_blocker("one", specimen))
    wait_until(lambda: "board one holds 2 more" in site.get_blocker("two", specimen))
    site.send_images(specimen, range(3))
    site.wait_for_counts(specimen, one=(3, False), two=(1, True))
    assert site.sign_specimen("one", specimen) is None
    wait_until(lambda: site.client.get_payloads(f"benchside/lab/specimen/leukemia/{specimen}")[-1]["signed"])


def test_a_specimen_stays_whole_when_the_broker_loses_its_notes(site):
    site.start_boards()
    specimen = site.choose_specimen("three")
    site.boards["one"].drop_file(f"leukemia/{specimen}/a.jpg", site.get_image(specimen, "a"))
    site.wait_for_claim("one", specimen)
    site.boards["one"].send_signal(signal.SIGSTOP)
    site.broker.kill()
    site.broker.start()
    for name in ("two", "three"):
        site.boards[name].wait_for_status(lambda status: status.broker == "connected" and status.troubles)
    wait_until(site.client.client.is_connected)
    site.send_images(specimen, range(4))
    site.boards["one"].send_signal(signal.SIGCONT)
    site.wait_for_counts(specimen, one=(5, False))
    for board in site.boards.values():
        board.reload()


def test_a_recovered_boards_specimen_is_partial_until_the_board_is_forgotten(site, run_cli):
    site.start_boards()
    specimen = site.choose_specimen("three")
    site.send_images(specimen, range(3))
    site.wait_for_claim("three", specimen)
    site.boards["three"].kill()
    site.send_images(specimen, range(3, 9))
    run_cli("recover", "three", "--mqtt", site.broker.url)
    [home] = set(site.load_counts(specimen)) - {"three"}
    wait_until(lambda: "--forget three" in site.get_blocker(home, specimen))
    assert site.load_counts(specimen)[home].partial
    run_cli("recover", "three", "--forget", "--mqtt", site.broker.url)
    site.send_images(specimen, range(3))
    wait_until(lambda: site.load_counts(specimen)[home].images == 9)
    wait_until(lambda: site.sign_specimen(home, specimen) is None)
