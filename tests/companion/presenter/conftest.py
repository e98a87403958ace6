import pytest

from companion.table import Store, Table
from tests.companion.presenter.device import Device


@pytest.fixture
def table(home):
    return Table(store=Store(home))


@pytest.fixture
def tablet(table, home):
    return Device(table, home)


@pytest.fixture
def phone(table):
    return Device(table, in_charge=False)
