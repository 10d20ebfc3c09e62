"""Somebody at a lesson or a drill, who sends what the page's own forms hold."""

import re
from html import unescape

from tests.engine.helpers import stacked_pack
from tests.review.matches import play, url_of
from tests.tables.party import Party, client_of, text_of

#: Heads-up on the button, with K-Q-J-J-9. Expert folds.
JUNK = "/drills/house-2-338/"


class Pupil:
    def __init__(self, name="Ann"):
        self.client = client_of(name)

    def go(self, url, status=200):
        self._arrive(self.client.get(url, follow=True), url, status)
        return self

    def press(self, do, status=200, **fields):
        form = re.search(rf'<form data-command id="{do}">(.*?)</form>', self.html, re.DOTALL)
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form[1]))
        return self.send(hidden | fields, status)

    def send(self, message, status=200):
        response = self.client.post(self.url, message, "application/json", follow=True)
        if status != 200:
            assert response.status_code == status
            return text_of(response.text)
        self._arrive(response, self.url, status)
        return self.text

    def press_any(self):
        return self.press(re.search(r'<form data-command id="(\w+)"', self.html)[1])

    def next(self):
        return self.go(unescape(re.search(r'href="([^"]*)" data-key="n"', self.html)[1]))

    @property
    def path(self):
        return self.url.partition("?")[0]

    def _arrive(self, response, url, status):
        assert response.status_code == status, text_of(response.text)
        self.url = response.redirect_chain[-1][0] if response.redirect_chain else url
        self.html, self.text = response.text, text_of(response.text)


def wheel_thrown_away(rng, *, is_over=True):
    """Ann's draw, at step 3 of hand 1, is a mistake."""
    rng.rig(packs=[stacked_pack(["5h 4s 3d 2c As", "9s 8s 7d 6d 2h"], "Ks Kh Qd Qc Js")])
    party = Party("Ann", "Sam")
    play(party, "raise 20, raise 30, call, draw 5, pat, check, bet 20, fold")
    if is_over:
        party.stop()
    return party, url_of(party)
