"""What the question worker runs: the jobs that the table's worker hands over, since they would hold up its frames."""

import copyreg
import pickle
from base64 import b64decode, b64encode
from types import MappingProxyType

from companion.answers import warm_up

__all__ = ["packed", "run", "unpacked", "warm_up"]


def _read_only(mapping: dict[object, object]) -> MappingProxyType[object, object]:
    return MappingProxyType(mapping)


copyreg.pickle(MappingProxyType, lambda proxy: (_read_only, (dict(proxy),)))


def packed(value: object) -> str:
    return b64encode(pickle.dumps(value)).decode()


def unpacked(text: str) -> object:
    """Only for what the app's other worker has packed."""
    return pickle.loads(b64decode(text))


def run(job: str) -> str:
    work = unpacked(job)
    assert callable(work)
    return packed(work())
