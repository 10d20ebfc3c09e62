import io
import re

import pytest
from django.test import Client
from limits import parse
from PIL import Image

from tables.guards import limits
from tables.models import GameRecord, Share
from tables.play import opening
from tables.review.previews import drawing
from tests.engine.helpers import stacked_pack
from tests.review.matches import play, url_of
from tests.tables.party import Party, client_of, visitor

ANN = ("Ks", "8h", "6d", "4c", "As")


@pytest.fixture
def drawn(monkeypatch):
    """The plates of each picture that is drawn."""
    pictures, draw = [], drawing.picture
    monkeypatch.setattr(drawing, "picture", lambda *it: pictures.append(it[1]) or draw(*it))
    return pictures


@pytest.fixture
def url(rng):
    """Ann wins without showing."""
    rng.rig(packs=[stacked_pack([" ".join(ANN), "Qh Jh 5d 3c 2s"])])
    party = Party("Ann", "Sam")
    play(party, "raise 20, raise 30, fold")
    party.stop()
    return url_of(party)


def picture_of(page, client=None):
    client = client or Client()
    address = re.search(r'"og:image" content="http://testserver(.*?)"', client.get(page).text)[1]
    response = client.get(address)
    assert Image.open(io.BytesIO(response.content)).size == (1200, 630)
    assert "no-store" in response["Cache-Control"]
    return response.content


def shared(url):
    client_of("Ann").post(f"{url}1/share")
    return Share.objects.get().get_absolute_url()


def test_each_has_its_own_picture_and_the_cookie_changes_none(url, drawn):
    pages = (url, f"{url}1/", shared(url))

    pictures = [picture_of(page) for page in pages]

    assert len(set(pictures)) == 3
    cards = [{plate.name: plate.cards for plate in plates if plate.cards} for plates in drawn]
    assert cards == [{}, {}, {"Ann": ANN}]
    for name in ("Ann", "Sam"):
        assert [picture_of(page, client_of(name)) for page in pages] == pictures


def test_revoking_and_erasure_reach_them(url, drawn):
    link = shared(url)
    before = [picture_of(page) for page in (url, link)]

    client_of("Ann").post("/matches/remove-name")

    assert not {picture_of(page) for page in (url, link)} & set(before)
    assert {(plate.name, plate.look.face > 0) for plate in drawn[-1]} == {
        ("Anonymous", False),
        ("Sam", True),
    }
    client_of("Ann").post("/matches/revoke")
    assert Client().get(f"{link}preview.png").status_code == 404


def test_a_public_table_has_none():
    opening.play_now(visitor("Ann"), "Ann")
    url = GameRecord.objects.get().get_absolute_url()
    assert client_of("Ann").get(f"{url}preview.png").status_code == 404
    assert f"{url}preview.png" not in client_of("Ann").get(url).text


def test_a_name_that_the_font_lacks_is_left_out_and_a_long_one_stays_on_its_plate():
    def picture(name):
        plate = drawing.Plate(name, "", drawing.Look(1, 1), "−1,000,000")
        return Image.open(io.BytesIO(drawing.picture("", [plate])))

    assert picture("李明") == picture("") != picture("Zoë Ωμέγα")
    figure = (620, 0, 1200, 630)
    assert picture("W" * 28).crop(figure) == picture("").crop(figure)


def test_they_have_a_limit(url, monkeypatch):
    limit = limits.PREVIEWS_AN_ADDRESS._replace(allowance=parse("1/hour"))
    monkeypatch.setattr(limits, "PREVIEWS_AN_ADDRESS", limit)
    assert [Client().get(f"{url}preview.png").status_code for _ in range(2)] == [200, 429]
