"""What the server accepts, and how fast. docs/browser.md states the same figures."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from companion.table import MAX_HISTORY_BYTES

#: Bytes. The page's frames are a fifth of this.
MAX_FRAME_BYTES = 2_000_000
#: Pixels, read from the header. Room for 1080p in any shape, and too few to strain memory.
MAX_FRAME_PIXELS = 4_000_000
#: Pixels. No board can be read in less, and a stray thumbnail would cost the calibration.
MIN_FRAME_SIDE = 120
#: Bytes in a message of sound: two seconds in base64, and the players' names.
MAX_SOUND_BYTES = 100_000
#: Bytes in any other request: room for a long question in any script, escaped.
MAX_MESSAGE_BYTES = 16_000
#: Bytes in a tap from the table's own page, which may carry a history file in base64.
MAX_TAP_BYTES = MAX_HISTORY_BYTES * 4 // 3 + MAX_MESSAGE_BYTES
#: Seconds for a body to arrive, so that an upload cut off by the Wi-Fi holds nothing up.
BODY_TIMEOUT = 10.0
#: Requests waiting for a change, per secret: twelve players, each reloading a few times.
MAX_WAITING = 64
#: Pages that keep their place among the screens, per secret. Beyond it the longest silent starts at the game again.
MAX_VIEWERS = 64
#: Clients whose rate is remembered. Far more than a home has, and it bounds memory.
MAX_CLIENTS = 1024


@dataclass(frozen=True)
class Rate:
    per_second: float
    burst: int


#: Twelve pages can load at once from behind one address.
REQUEST_RATE = Rate(per_second=50, burst=300)
#: Twice what the page sends.
FRAME_RATE = Rate(per_second=20, burst=40)
#: Faster than anyone taps, and too slow to take the processor from the tracker.
QUESTION_RATE = Rate(per_second=4, burst=24)
#: A phone's taps. Faster than a finger drags a slider.
TAP_RATE = Rate(per_second=15, burst=60)


class RateLimit:
    """A token bucket for each client. Safe from any thread."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._clock, self._lock = clock, threading.Lock()
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def allows(self, client: Hashable) -> bool:
        with self._lock:
            now = self._clock()
            tokens, then = self._buckets.pop(client, (self._rate.burst, now))
            tokens = min(self._rate.burst, tokens + (now - then) * self._rate.per_second)
            allowed = tokens >= 1
            self._buckets[client] = (tokens - 1 if allowed else tokens, now)
            if len(self._buckets) > MAX_CLIENTS:
                self._buckets.popitem(last=False)
            return allowed
