"""Setting up a table's rules."""

from playwright.sync_api import expect


def unfold(person, *folds):
    for fold in ("Change", *folds):
        person.page.get_by_text(fold, exact=True).click()


def test_senseless_rules_cannot_be_chosen(site, ann):
    def field(label):
        return ann.page.get_by_label(label, exact=True)

    ann.page.goto(site.url)
    unfold(ann)
    field("Rules").select_option(label="California")
    ann.sees("sevens must bet")
    ann.page.get_by_text("Customise", exact=True).click()
    field("Betting").select_option(label="No-limit")
    expect(field("Sevens rule")).to_be_disabled()
    expect(field("Sevens rule")).to_have_value("off")
    field("Forced bets").select_option(label="Antes alone")
    expect(field("Ante")).to_have_value("2")
    field("Starting chips").fill("5")
    assert not field("Starting chips").evaluate("field => field.checkValidity()")

    field("Starting chips").fill("1,000")
    ann.press("Open a table")
    ann.sees("Everyone antes 2, with no blinds.")


def test_a_preset_chosen_before_the_script_arrives_is_the_one_opened(site, ann):
    held = []
    ann.page.route("**/terms.js", lambda route: held.append(route))
    with ann.page.expect_request("**/terms.js"):
        ann.page.goto(site.url, wait_until="commit")
    unfold(ann)
    ann.page.get_by_label("Rules", exact=True).select_option(label="California")
    held.pop().continue_()
    ann.sees("sevens must bet")

    ann.press("Open a table")

    ann.sees("California rules")


def test_enter_opens_a_table_for_somebody_who_was_setting_one_up(site, ann):
    ann.page.goto(site.url)
    unfold(ann)
    ann.page.get_by_label("Seats").select_option("4")
    ann.page.get_by_label("Your name").press("Enter")
    ann.sees("1 of 4 seats")


def test_a_big_blind_of_nothing_is_not_blamed_on_the_ante(site, ann):
    ann.page.goto(site.url)
    unfold(ann, "Customise")
    ann.page.get_by_label("Big blind").fill("0")
    expect(ann.page.locator("input:invalid")).to_have_id("id_big_blind")


def test_the_ante_of_antes_alone_goes_when_the_blinds_come_back(site, ann):
    forced_bets, ante = (
        ann.page.get_by_label(name, exact=True) for name in ("Forced bets", "Ante")
    )
    ann.page.goto(site.url)
    unfold(ann, "Customise")
    for own, preset in (("0", "house"), ("3", "custom")):
        ante.fill(own)
        forced_bets.select_option(label="Antes alone")
        forced_bets.select_option(label="Two blinds")
        expect(ante).to_have_value(own)
        expect(ann.page.get_by_label("Rules", exact=True)).to_have_value(preset)
