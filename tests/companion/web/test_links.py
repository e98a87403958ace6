import ifaddr
import numpy as np
import pytest
import zxingcpp

from companion.web.links import Link, reachable_addresses


def interfaces(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_home_network_comes_first(monkeypatch):
    interfaces(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        eth0="10.0.0.7",
        eth1="169.254.3.4",
        wlan0="192.168.1.20",
        wlan1=("fd00::5", 0, 0),
    )
    assert reachable_addresses("0.0.0.0") == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]
    assert reachable_addresses("::") == ["fd00::5"]
    assert reachable_addresses("127.0.0.1") == ["127.0.0.1"]


def test_with_no_network_the_computer_can_still_reach_itself(monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1")
    assert reachable_addresses("0.0.0.0") == ["127.0.0.1"]


@pytest.mark.parametrize(("host", "start"), [("192.168.1.20", "192.168.1.20"), ("fd00::5", "[fd00::5]")])
def test_the_qr_code_scans_as_the_link(host, start):
    secret = "0123456789abcdef" * 2
    link = Link(host, 8443, secret)
    picture = np.kron(np.where(link.qr, 0, 255), np.ones((8, 8))).astype(np.uint8)
    assert zxingcpp.read_barcode(picture).text == link.url == f"https://{start}:8443/#{secret}"
    assert secret not in repr(link)
