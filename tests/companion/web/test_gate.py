import logging
import re

import pytest

from companion.presenter import PreferencesFile
from companion.table import Runner
from companion.web import gate, start_server
from companion.web.app import PAGE, build_app
from companion.web.camera import BrowserCamera
from companion.web.limits import Rate
from companion.web.links import Link
from companion.web.pairing import Pairing
from tests.companion.web.client import Client
from tests.companion.web.games import play

READ_ONLY = {"/api/table", "/api/state", "/api/ask", "/api/find"}
#: A phone's presenter offers nothing that changes the game.
SCREENS = {"/api/screen", "/api/act", "/api/back", "/api/aim"}


@pytest.fixture
def every_route(table):
    app = build_app(table, PreferencesFile(None), BrowserCamera(Runner(table)), Pairing(), Link("127.0.0.1", 1, ""))
    return [(route.method, route.resource.canonical) for route in app.router.routes()]


@pytest.mark.parametrize("secret", ["", "0" * 32, "zo\xeb"])
def test_without_a_secret_only_the_bare_page_is_served(server, table, every_route, secret):
    play(table, "D7")
    stranger, before = Client(server.table_link.url, secret), table.view()
    for method, path in every_route:
        reply = stranger.request(method, path)
        if file := re.fullmatch(r"/(?:page/(.+))?", path):
            assert reply.body == (PAGE / (file[1] or "index.html")).read_bytes()
        else:
            assert reply.status == 401, path
    assert table.view() is before


def test_a_scoreboard_changes_nothing_and_gets_no_picture(phone, table, every_route):
    play(table, "D7")
    before = table.view()
    statuses = {path: phone.request(method, path).status for method, path in every_route if path.startswith("/api/")}
    assert {path for path, status in statuses.items() if status != 403} == READ_ONLY | SCREENS
    assert "/api/picture" in statuses
    assert table.view() is before


def test_a_scoreboard_is_never_told_the_tables_secret(server, phone):
    assert server.table_link.secret.encode() not in phone.get("table").body + phone.get("state").body


@pytest.mark.parametrize("path", ["/", "/api/state", "/no-such-page"])
def test_every_answer_forbids_referrers_caches_and_outside_content(tablet, path):
    headers = tablet.request("GET", path).headers
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert "default-src 'self'" in headers["Content-Security-Policy"]


def test_secrets_and_look_ups_reach_no_log_and_no_file(server, tablet, phone, table, home, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    play(table, "D7")
    assert phone.post("ask", question="Is the queen of clubs dead?").json["private"]
    assert tablet.post("find", card="QC").status == 200
    assert tablet.request("GET", "/api/state", headers={"Cookie": f"{tablet.secret}\x01"}).status == 400
    server.stop()
    logged = caplog.text + "".join(capfd.readouterr())
    assert not re.search(f"{tablet.secret}|{phone.secret}|queen|QC", logged)
    assert not any(b"queen" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_a_phone_that_asks_too_often_is_refused_and_the_tablet_is_not(table, monkeypatch):
    monkeypatch.setattr(gate, "REQUEST_RATE", Rate(per_second=0, burst=3))
    server = start_server(table, host="127.0.0.1", port=0)
    try:
        replies = [Client(server.scoreboard_link.url).get("state") for _ in range(4)]
        assert [reply.status for reply in replies] == [200, 200, 200, 429]
        assert replies[-1].headers["Retry-After"] == "1"
        assert Client(server.table_link.url).get("state").status == 200
    finally:
        server.stop()
