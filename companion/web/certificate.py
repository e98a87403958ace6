"""The self-signed certificate without which a browser gives a page no camera."""

import ipaddress
import ssl
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.web.private_files import write_private

#: Apple's devices refuse a server certificate that lasts over 825 days.
LIFETIME = timedelta(days=820)
#: Slack at both ends of the lifetime, for a tablet whose clock is off and an evening that runs past the last day.
SLACK = timedelta(days=2)


@dataclass(frozen=True)
class Certificate:
    context: ssl.SSLContext
    #: SHA-256, in the pairs of hex digits that a browser shows.
    fingerprint: str


def load_certificate(folder: Path, addresses: Iterable[str], now: datetime | None = None) -> Certificate:
    """The kept certificate, so that a device warns only once; a new one if that is missing, damaged or out of date."""
    path = folder / "certificate.pem"
    now = now or datetime.now(UTC)
    try:
        return _read(path, now)
    except (FileNotFoundError, ValueError, ssl.SSLError):
        write_private(path, _make(addresses, now))
        return _read(path, now)


def _read(path: Path, now: datetime) -> Certificate:
    certificate = x509.load_pem_x509_certificate(path.read_bytes())
    if not certificate.not_valid_before_utc <= now <= certificate.not_valid_after_utc - SLACK:
        raise ValueError("the certificate is out of date")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    return Certificate(context, certificate.fingerprint(hashes.SHA256()).hex(":").upper())


def _make(addresses: Iterable[str], now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Sequence Companion")])
    numbers = [x509.IPAddress(ipaddress.ip_address(host)) for host in dict.fromkeys(["127.0.0.1", *addresses])]
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - SLACK)
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost"), *numbers]), critical=False)
        # Not an authority: a device that is told to trust it trusts this server and no other site.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private
