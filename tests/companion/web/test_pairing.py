import pytest

from companion.web import ServeError
from companion.web.pairing import Role, load_pairing


def test_each_secret_gives_its_own_role_and_nothing_else_gives_any(tmp_path):
    pairing = load_pairing(tmp_path)
    assert (pairing.role_of(pairing.table), pairing.role_of(pairing.scoreboard)) == (Role.TABLE, Role.SCOREBOARD)
    assert [pairing.role_of(wrong) for wrong in ("", pairing.table[:-1], "小明")] == [None] * 3
    assert pairing.table not in repr(pairing)


def test_secrets_are_kept_until_renewed(tmp_path):
    first = load_pairing(tmp_path)
    assert load_pairing(tmp_path) == first
    renewed = load_pairing(tmp_path, renew=True)
    assert renewed.role_of(first.table) is renewed.role_of(first.scoreboard) is None
    assert load_pairing(tmp_path) == renewed


@pytest.mark.parametrize("content", [b"", b"\xff\xfe{", b"[]", b'{"version": 1, "table": "", "scoreboard": "x"}'])
def test_a_damaged_file_gives_strong_new_secrets(tmp_path, content):
    (tmp_path / "pairing.json").write_bytes(content)
    pairing = load_pairing(tmp_path)
    assert len(pairing.table) == len(pairing.scoreboard) == 32


def test_a_newer_versions_file_is_left_alone(tmp_path):
    (tmp_path / "pairing.json").write_text('{"version": 2}')
    with pytest.raises(ServeError, match="newer"):
        load_pairing(tmp_path)
    assert (tmp_path / "pairing.json").read_text() == '{"version": 2}'
