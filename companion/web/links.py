"""The addresses at which other devices reach this computer, and their QR codes."""

import ipaddress
from dataclasses import dataclass, field

import ifaddr
import segno

#: Interfaces of containers, virtual machines and VPNs, which a tablet on the Wi-Fi seldom reaches.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "tailscale", "zt", "bridge")
VIRTUAL_ON_WINDOWS = ("virtual", "vpn")
HOME_NETWORK = ipaddress.ip_network("192.168.0.0/16")


@dataclass(frozen=True)
class Link:
    """An address to open, secret included."""

    host: str
    port: int
    secret: str = field(repr=False)

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        # A browser sends nothing after the "#", so the secret is in no request line, log or Referer.
        return f"https://{host}:{self.port}/#{self.secret}"

    @property
    def qr(self) -> tuple[tuple[bool, ...], ...]:
        """The rows of the QR code with its quiet zone. True is dark."""
        code = segno.make_qr(self.url, error="l")
        return tuple(tuple(map(bool, row)) for row in code.matrix_iter())


def reachable_addresses(host: str) -> list[str]:
    """Where a server that listens on `host` can be reached, the likeliest first."""
    if host == "::":
        return _own_addresses(version=6) or ["::1"]
    if host == "0.0.0.0":
        return _own_addresses(version=4) or ["127.0.0.1"]
    return [host]


def _own_addresses(version: int) -> list[str]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(VIRTUAL) or any(word in name for word in VIRTUAL_ON_WINDOWS)
        for entry in adapter.ips:
            address = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if address.version == version and not (address.is_loopback or address.is_link_local):
                ranked.append((virtual, address not in HOME_NETWORK, not address.is_private, str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))
