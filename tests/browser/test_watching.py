"""What a page offers to somebody who has no seat."""

from playwright.sync_api import expect

from tests.browser.player import DESK


def test_a_watcher_chats_by_name_and_gets_a_lost_seat_back_at_a_locked_table(player, sam):
    ann, new = player("Ann", DESK), player("", DESK)
    url = ann.open_table()
    sam.join(url)
    ann.press("Table menu")
    ann.press("Lock the table")
    ann.page.keyboard.press("Escape")
    sam.leave_page()
    new.visit(url)

    new.page.get_by_label("Chat as").fill("Samuel")
    new.page.get_by_label("Message", exact=True).fill("I lost my cookie")
    new.press("Send")
    expect(ann.page.locator("#chat")).to_contain_text("Samuel watching I lost my cookie")
    assert new.violations() == []
    new.press("I am Sam")
    ann.press("Hand it back")

    new.sees("The host starts the match.")
