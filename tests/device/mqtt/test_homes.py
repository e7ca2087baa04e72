"""Which board is the home of a key, as boards join, claim and leave."""

from collections import Counter

from benchside.mqtt.homes import SESSION_FORMAT, GroupView, compute_routing_key
from benchside.mqtt.topics import SessionInfo

KEYS = [compute_routing_key("leukemia", f"S{index}") for index in range(600)]


def make_note(**fields):
    return SessionInfo(**{"format": SESSION_FORMAT, "client_id": "", "subscription": "", **fields})


def list_homes(name, **notes):
    return [GroupView(name, notes).find_home(key) for key in KEYS]


def test_all_boards_agree_and_a_new_board_takes_keys_only_for_itself():
    before = list_homes("a", b=make_note())
    after = list_homes("a", b=make_note(), c=make_note())
    assert after == list_homes("c", b=make_note(), a=make_note())
    assert all(new in (old, "c") for old, new in zip(before, after, strict=True))
    assert all(160 < count < 240 for count in Counter(after).values())


def test_a_claim_decides_unless_its_board_is_no_longer_a_home():
    claims = frozenset(KEYS)
    assert set(list_homes("a", b=make_note(claims=claims), c=make_note())) == {"b"}
    for state in ({"draining": True}, {"recovered": True}, {"format": 1}):
        assert set(list_homes("a", b=make_note(claims=claims, **state))) == {"a"}


def test_of_two_claimants_the_one_with_more_images_is_the_home():
    images = dict.fromkeys(KEYS, frozenset("xy"))
    notes = {"b": make_note(claims=frozenset(KEYS), images=images)}
    view = GroupView("a", notes, claims=set(KEYS), images=dict.fromkeys(KEYS, frozenset("z")))
    assert all(view.find_home(key) == "b" and view.is_outranked(key) for key in KEYS)


def test_a_new_board_waits_for_the_running_boards_that_do_not_list_it():
    notes = {"aware": make_note(peers=frozenset({"new"})), "unaware": make_note(), "down": make_note()}
    assert GroupView("new", notes, offline_boards={"down"}).list_unaware_peers() == ["unaware"]
