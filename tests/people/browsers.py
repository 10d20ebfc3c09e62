"""What people do with private links, through the pages that a browser would use."""

import re

from tests.tables.party import client_of, text_of, visitor


def secret_in(response):
    assert response.status_code == 200, text_of(response.text)
    return re.search(r'value="http://testserver/\w+/#(\w+)"', response.text)[1]


def device_link(name):
    return secret_in(client_of(name).post("/devices/link"))


def recovery_link(name):
    return secret_in(client_of(name).post("/devices/recovery-link"))


def seat_link(party, name):
    return secret_in(client_of(name).post(f"{party.url}seat-link"))


def history_link(name):
    return secret_in(client_of(name).post("/matches/link"))


def follow(name, path, secret, *, understood=True):
    form = {"secret": secret} | ({"understood": "yes"} if understood else {})
    return client_of(name).post(path, form)


def accept(name):
    request = re.search(r'name="accept" value="(\d+)"', client_of(name).get("/devices/").text)[1]
    return client_of(name).post("/devices/answer", {"accept": request})


def join(newcomer, owner):
    """The first browser becomes the second one's person."""
    assert follow(newcomer, "/join/", device_link(owner)).status_code == 302
    assert "Done." in accept(owner).text


def lend(party, lender, borrower):
    assert follow(borrower, "/seat/", seat_link(party, lender)).url == party.url
    party.connect(borrower)


def sign_out(name, other):
    return client_of(name).post("/devices/sign-out", {"device": visitor(other).device})


def are_one(*names):
    return len({visitor(name).person for name in names}) == 1
