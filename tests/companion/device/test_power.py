from types import SimpleNamespace

import psutil
import pytest

from companion.device import Battery, battery


@pytest.mark.parametrize(
    ("state", "wanted"), [(None, None), (SimpleNamespace(percent=17.6, power_plugged=None), Battery(18, False))]
)
def test_a_computer_may_have_a_battery(monkeypatch, state, wanted):
    monkeypatch.setattr(psutil, "sensors_battery", lambda: state)
    assert battery() == wanted
