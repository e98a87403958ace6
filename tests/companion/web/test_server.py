import socket
import threading

import pytest

import companion.web
from companion.web import ServeError, start_server
from tests.companion.web.client import Client
from tests.companion.web.games import play


def test_stopping_frees_the_port_and_the_threads_while_a_page_waits(table):
    threads = set(threading.enumerate())
    server = start_server(table, host="127.0.0.1", port=0)
    phone = Client(server.scoreboard_link.url)
    waiting = phone.connect()
    waiting.request(
        "GET", f"/api/state?after={phone.state['version']}", None, {"Authorization": f"Bearer {phone.secret}"}
    )
    server.stop()
    server.stop()
    waiting.close()
    assert set(threading.enumerate()) <= threads
    socket.create_server(("127.0.0.1", server.port)).close()
    play(table, "D7")
    assert len(table.view().moves) == 1


def test_a_port_in_use_is_named(server, table):
    with pytest.raises(ServeError, match=f"Port {server.port} is in use"):
        start_server(table, host="127.0.0.1", port=server.port)


def test_the_default_port_gives_way_to_a_free_one(server, table, monkeypatch):
    monkeypatch.setattr(companion.web, "DEFAULT_PORT", server.port)
    second = start_server(table, host="127.0.0.1")
    second.stop()
    assert second.port != server.port


def test_new_secrets_shut_out_the_old_links(server, table):
    server.stop()
    again = start_server(table, host="127.0.0.1", port=server.port, new_secrets=True)
    try:
        assert [Client(link.url).get("state").status for link in (server.table_link, again.table_link)] == [401, 200]
    finally:
        again.stop()


def test_a_data_folder_that_cannot_be_used_is_named(table, home):
    (home / "web").write_text("a file in the way")
    with pytest.raises(ServeError, match="can't be kept"):
        start_server(table, host="127.0.0.1", port=0)
