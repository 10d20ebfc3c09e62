"""The site as an app: its manifest, its offline page and its notifications."""

import re

from playwright.sync_api import expect

from tests.browser.access import is_accessible
from tests.browser.player import NETWORK_ERRORS, seat_and_start
from tests.browser.test_tournament import enter
from tests.engine.helpers import stacked_pack
from tests.site import RIGGED, Site

# A headless browser shows no notification, and hides no page.
STAND_INS = """window.permission = {get: () => sessionStorage.permission ?? "default"};
  Object.defineProperty(Notification, "permission", permission);
  Notification.requestPermission = async () => (sessionStorage.permission = "granted");
  Object.defineProperty(document, "hidden", {get: () => sessionStorage.hidden == "true"});
  const shown = () => JSON.parse(sessionStorage.shown ?? "[]");
  Object.assign(ServiceWorkerRegistration.prototype, {
    showNotification: async (title) => (sessionStorage.shown = JSON.stringify([...shown(), title])),
    getNotifications: async () => shown().map(() => ({close: () => (sessionStorage.closed = 1)})),
  });"""


def with_stand_ins(player, name):
    person = player(name, service_workers="allow")
    person.page.context.add_init_script(STAND_INS)
    return person


def hide(person, is_hidden=True):
    person.page.evaluate("navigator.serviceWorker.ready")
    person.page.evaluate(f"sessionStorage.hidden = {str(is_hidden).lower()}")
    person.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_chromium_takes_the_manifest_and_its_icons_are_there(site, player):
    page = player().page
    page.goto(site.url)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = page.request.get(found["url"]).json()

    assert (found["errors"], manifest["display"]) == ([], "standalone")
    for icon in manifest["icons"]:
        size = (
            "async (src) => {const i = new Image(); i.src = src; await i.decode(); return i.width}"
        )
        assert page.evaluate(size, icon["src"]) == int(icon["sizes"].partition("x")[0])


def test_offline_a_table_gives_way_to_a_page_that_finds_the_way_back(browser, tmp_path):
    with Site(tmp_path, command=RIGGED) as site:
        ann = browser(site.url, "Ann", service_workers="allow")
        ann.expected_errors = NETWORK_ERRORS
        ann.page.goto(site.url)
        ann.page.evaluate("navigator.serviceWorker.ready")
        url = ann.play_computers()
        cards = ann.cards
        site.stop()

        ann.page.reload()

        expect(ann.page.get_by_role("heading")).to_have_text("Lowball cannot be reached")
        expect(ann.page.locator("body")).to_have_css("text-align", "center")
        is_accessible(ann)
        kept = "caches.keys().then(([name]) => caches.open(name)).then((it) => it.keys())"
        paths = ann.page.evaluate(f"{kept}.then((all) => all.map(({{url}}) => url))")
        pages = [path for path in paths if "/static/" not in path]
        assert pages == [f"{site.url}/offline/?language=en-gb"]

        site.start()
        ann.page.evaluate("dispatchEvent(new Event('online'))")
        ann.is_connected()
        assert (ann.page.url, ann.cards) == (url, cards)


def test_permission_is_offered_in_the_waiting_room_and_a_hidden_page_tells_of_my_turn(
    site, player, sam
):
    site.rig(packs=[stacked_pack(["", ""])])
    ann = with_stand_ins(player, "Ann")
    url = ann.open_table()
    assert ann.page.evaluate("Notification.permission") == "default"
    ann.press("Notify me")
    expect(ann.button("Notify me")).to_be_hidden()
    sam.join(url)
    ann.start_match(2)
    sam.decide("Call 5")
    ann.decide("Check")
    hide(ann, is_hidden=False)
    ann.decide("Stand pat")
    assert ann.page.evaluate("sessionStorage.shown") is None

    hide(ann)
    sam.decide("Stand pat")

    assert ann.wait_for("sessionStorage.shown") == '["Your turn"]'
    hide(ann, is_hidden=False)
    ann.wait_for("sessionStorage.closed")


def test_in_play_it_is_offered_only_after_a_turn_came_unseen_and_no_means_no(site, player, sam):
    site.rig(packs=[stacked_pack(["", ""])])
    ann = with_stand_ins(player, "Ann")
    seat_and_start(ann, sam)
    expect(ann.button("Notify me")).to_be_hidden()
    hide(ann)
    sam.decide("Call 5")

    ann.press("No, thanks")

    ann.decide("Check")
    expect(ann.button("Notify me")).to_be_hidden()
    assert ann.page.evaluate("[sessionStorage.shown, Notification.permission]") == [None, "default"]


def test_a_hidden_page_tells_of_a_tournaments_start(player, friend):
    ann, sam = friend("Ann"), with_stand_ins(player, "Sam")
    hall = ann.open_table(Format="Tournament")
    enter(sam, hall)
    sam.press("Notify me")
    hide(sam)

    ann.do("start")

    expect(sam.page).not_to_have_url(hall)
    sam.is_connected()
    assert re.match(r'\["The tournament has started"', sam.page.evaluate("sessionStorage.shown"))
