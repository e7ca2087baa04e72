"""From an order to a delivered result, in real Chromium against a real daemon."""

import time

from playwright.sync_api import expect

from benchside.page.logins import set_password
from tests.device.page.conftest import PASSWORD, trigger_poll
from tests.harness import find_free_port
from tests.lis import ACCEPTANCE, ScriptedLis, exchange_blocks, frame_ack
from tests.records import JournalBuilder

ORDER = "\r".join(
    [
        "MSH|^~\\&|LIS||||20270102||ORM^O01|7|P|2.5.1",
        "PID|1||P7||<i>Doe^Jane||19700304|F",
        "ORC|NW|{}|||||^^^^^S",
        "OBX|1|NM|6690-2||8.5|10*9/L",
    ]
)


def test_an_ordered_count_is_signed_refused_discarded_and_sent_again(make_daemon, open_window, enter_context):
    lis, order_port = enter_context(ScriptedLis()), find_free_port()
    lis.reply = frame_ack("MSA|AE|{id}|No order for DOE, JANE")
    daemon = make_daemon(
        http="127.0.0.1:0",
        specimens={"min_cells": 1},
        lis={"host": "127.0.0.1", "port": lis.port, "orders": {"listen": f"127.0.0.1:{order_port}"}},
    )
    builder = JournalBuilder(daemon.data_directory.root)
    builder.add_result("lymphocyte", "A1", at=time.time())
    builder.db.close()
    set_password(daemon.data_directory, "Ada", PASSWORD)
    page = open_window(daemon.start().get_status().page.rstrip("/"))
    page.on("dialog", lambda dialog: dialog.accept())
    for accession in ("A1", "A2"):
        exchange_blocks(order_port, ORDER.format(accession))

    page.goto("/specimens")
    page.get_by_role("link", name="Laboratory system").click()
    waiting_row = page.get_by_role("row", name="A2")
    expect(waiting_row).to_contain_text("<i>Doe, Jane")
    waiting_row.get_by_role("button", name="Remove").click()
    expect(waiting_row).to_have_count(0)
    page.get_by_role("link", name="A1").click()
    page.locator("#sign").click()
    page.locator("#ask-sign .primary").click()
    daemon.wait_for_status(lambda status: "has refused" in status.line)
    trigger_poll(page)
    expect(page.locator(".lis")).to_contain_text("refused version 1, which is sent again. AE No order")
    page.get_by_role("button", name="Discard").click()
    expect(page.locator(".lis")).to_contain_text("has stopped the delivery")
    lis.reply = ACCEPTANCE
    page.get_by_role("button", name="Send to the LIS again").click()
    expect(page.locator(".lis")).to_contain_text("The laboratory system has version 1.")
    result = lis.received[-1]
    assert (result.get_field("PID", 3), result.observations["26474-7"][5]) == ("P7", "8.50")
