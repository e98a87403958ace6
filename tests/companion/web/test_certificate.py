import sys
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509

from companion.web.certificate import load_certificate


def test_it_is_made_once_and_kept_even_at_another_address(tmp_path):
    first = load_certificate(tmp_path, ["192.168.1.20"])
    assert load_certificate(tmp_path, ["10.0.0.7"]).fingerprint == first.fingerprint


def test_it_meets_apples_terms_and_can_vouch_for_no_other_site(tmp_path):
    load_certificate(tmp_path, ["192.168.1.20"])
    certificate = x509.load_pem_x509_certificate((tmp_path / "certificate.pem").read_bytes())

    def extension(kind):
        return certificate.extensions.get_extension_for_class(kind).value

    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)
    assert "192.168.1.20" in map(str, extension(x509.SubjectAlternativeName).get_values_for_type(x509.IPAddress))
    assert x509.oid.ExtendedKeyUsageOID.SERVER_AUTH in extension(x509.ExtendedKeyUsage)
    assert not extension(x509.BasicConstraints).ca


@pytest.mark.parametrize("days", [-900, 30])
def test_one_that_is_out_of_date_is_replaced(tmp_path, days):
    old = load_certificate(tmp_path, [], now=datetime.now(UTC) + timedelta(days=days))
    assert load_certificate(tmp_path, []).fingerprint != old.fingerprint


@pytest.mark.parametrize("kept", [0, 300, -100])
def test_one_that_is_cut_off_is_replaced(tmp_path, kept):
    old = load_certificate(tmp_path, [])
    path = tmp_path / "certificate.pem"
    path.write_bytes(path.read_bytes()[:kept])
    assert load_certificate(tmp_path, []).fingerprint != old.fingerprint


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_owner_can_read_the_key_and_the_secrets(server, home):
    modes = {file.name: file.stat().st_mode & 0o777 for file in (home / "web").iterdir()}
    assert modes == {"certificate.pem": 0o600, "pairing.json": 0o600}
