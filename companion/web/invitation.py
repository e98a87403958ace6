"""Inviting phones to be scoreboards."""

import ipaddress
from collections.abc import Iterator
from dataclasses import replace

from companion.presenter import Page, PageContext
from companion.presenter.blocks import Button, Code, Screen, Text, button, row
from companion.presenter.cues import Toast
from companion.web.links import Link


class Invitation:
    def __init__(self, link: Link) -> None:
        self.link = link

    def reached_at(self, address: str) -> None:
        """Of a computer's several addresses, the one that the tablet reached is the one that phones can reach."""
        if not ipaddress.ip_address(address).is_loopback:
            self.link = replace(self.link, host=address)

    def menu(self, presenter: PageContext) -> Iterator[Button]:
        yield button("Invite phones", lambda: presenter.open(InvitationPage(presenter, self.link)), icon="phone")


class InvitationPage(Page):
    def __init__(self, presenter: PageContext, link: Link) -> None:
        super().__init__(presenter)
        self._url, self._code = link.url, Code("The scoreboard's QR code", link.qr)

    def screen(self) -> Screen:
        how = "Scan this on the same Wi-Fi. A phone shows the game and answers questions, but can't change anything."
        copy = button("Copy the link", self._copied, icon="copy", style="primary", device="copy", text=self._url)
        body = (Text(how), Text(self._url, "small", "quiet"))
        return Screen("invitation", "Invite phones", stage=self._code, body=body, foot=(row(copy),), layout="column")

    def _copied(self) -> None:
        self.presenter.cue(Toast("The link is copied."))
