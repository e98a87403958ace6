"""When to mention the battery."""

import math

from companion import device

#: Percentages at which it is mentioned. The first leaves time to finish a game.
LOW = (20, 10)


class BatteryWatch:
    def __init__(self) -> None:
        #: What to tell the players, until the charger is plugged in.
        self.note: str | None = None
        self._mentioned_at = math.inf

    def check(self) -> bool:
        """Whether there is a new `note`."""
        battery = device.battery()
        if battery is None or battery.charging:
            self.note, self._mentioned_at = None, math.inf
        elif any(battery.percent <= level < self._mentioned_at for level in LOW):
            self.note = f"The battery is down to {battery.percent}%. Please plug in the charger."
            self._mentioned_at = battery.percent
            return True
        return False
