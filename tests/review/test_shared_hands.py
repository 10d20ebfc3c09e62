import csv
import re
from datetime import timedelta

import pytest

from tables.models import GameRecord, Share
from tables.people import readers
from tables.review import exports
from tables.review.views.my_matches import SHARES_A_PAGE
from tests.people.browsers import follow, history_link, join, sign_out
from tests.refusing import refused
from tests.review.matches import one_hand, read, record_of, url_of
from tests.tables.party import Party, client_of, visitor


def share(name, party, number=1):
    assert client_of(name).post(f"{url_of(party)}{number}/share").status_code == 302
    return Share.objects.latest("pk").get_absolute_url()


def opens(link):
    return client_of("Stranger").get(link).status_code == 200


def listed(name, query=""):
    return re.findall(r'href="(/h/\w+/)"', client_of(name).get(f"/matches/{query}").text)


def give_history(giver, reader):
    assert follow(reader, "/history/", history_link(giver)).status_code == 302


def test_nothing_under_a_share_link_depends_on_the_rest_of_the_match(rng):
    party = one_hand(rng)
    link = share("Ann", party)
    tails = ["", "?step=99", "steps", *(f"export.{kind}" for kind in exports.FOR_A_HAND)]

    def everything():
        responses = [client_of("Stranger").get(link + tail) for tail in tails]
        assert {response.status_code for response in responses} == {200}
        return [(response.text, response.get("Content-Disposition")) for response in responses]

    before = everything()
    party.finish_match()
    GameRecord.objects.update(started_at=record_of(party).started_at - timedelta(days=1))

    assert everything() == before
    by_the_match = client_of("Stranger").get(f"{url_of(party)}1/export.csv").text
    assert all(row["match_place"] for row in csv.DictReader(by_the_match.splitlines()))


def test_my_shared_hands_are_listed_whoever_shared_them_and_nobody_elses_are(rng):
    party = one_hand(rng)
    party.finish_match()
    give_history("Ann", "Coach")
    mine, sams, coachs = share("Ann", party), share("Sam", party), share("Coach", party, 2)

    assert listed("Ann") == [coachs, mine]
    assert listed("Sam") == [sams]
    assert listed("Coach") == [coachs]
    assert "Shared hands" not in read("Stranger", "/matches/")


def test_revoking_all_access_ends_every_link_to_my_cards_and_no_other(rng):
    party = one_hand(rng)
    party.finish_match()
    give_history("Ann", "Coach")
    links = [share("Ann", party), share("Coach", party, 2), share("Sam", party)]

    client_of("Ann").post("/matches/revoke")

    assert list(map(opens, links)) == [False, False, True]
    assert listed("Ann") == []


def test_one_link_is_revoked_from_the_list_and_only_by_its_own_people(rng):
    party = one_hand(rng)
    party.finish_match()
    links = [share("Ann", party), share("Ann", party, 2)]
    form = {"share": links[0].split("/")[2]}

    client_of("Sam").post("/matches/revoke-share", form)
    assert list(map(opens, links)) == [True, True]
    client_of("Ann").post("/matches/revoke-share", form)
    assert list(map(opens, links)) == [False, True]


def test_a_reader_who_revokes_ends_what_their_own_readers_shared_but_not_the_owners(rng):
    party = one_hand(rng)
    party.finish_match()
    give_history("Ann", "Coach")
    give_history("Coach", "Pupil")
    links = [share("Ann", party), share("Coach", party, 2), share("Pupil", party, 3)]

    client_of("Coach").post("/matches/revoke")

    assert list(map(opens, links)) == [True, False, False]


@pytest.mark.parametrize("has_joined_another", [False, True])
def test_signing_a_device_out_ends_what_its_readers_shared(rng, has_joined_another):
    party = one_hand(rng)
    party.finish_match()
    join("phone", "Ann")
    give_history("phone", "Thief")
    links = [share("Ann", party), share("Thief", party, 2)]
    if has_joined_another:
        join("Thief", "Fence")

    sign_out("Ann", "phone")

    assert list(map(opens, links)) == [True, False]


def test_my_own_links_outlast_a_grant_to_a_browser_that_has_since_become_mine(rng):
    party = one_hand(rng)
    join("phone", "Ann")
    give_history("phone", "laptop")
    join("laptop", "Ann")
    link = share("Ann", party)

    sign_out("Ann", "phone")

    assert opens(link)


def test_a_reader_whose_right_ends_while_they_share_makes_no_link(rng):
    hand = record_of(one_hand(rng)).hands.get()

    with refused("Only somebody who held cards"):
        readers.share(visitor("Coach"), hand, 0)


def test_a_long_list_comes_in_pages():
    party = Party("Ann", "Sam", length=12)
    party.finish_match()
    links = [share("Ann", party, number) for number in range(1, 13)]

    assert len(listed("Ann")) == SHARES_A_PAGE
    assert listed("Ann") + listed("Ann", "?shared=2") == links[::-1]
