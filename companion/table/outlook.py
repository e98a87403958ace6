"""Follows whether the camera sees the board, and which spaces it can't tell."""

from dataclasses import replace

from companion.game import Space
from companion.table.events import Event, Found, Lost
from companion.table.view import Camera, Outlook
from vision.reading import Sight

#: Seconds for which a space must stay unsure before the players are troubled with it.
UNSURE_WAIT = 2.0


class Lookout:
    def __init__(self) -> None:
        self.outlook = Outlook()
        self._lost = False
        self._unsure_since: dict[Space, float] = {}
        #: Unsure spaces that a player has answered for. They are not asked about again until they have been read.
        self._answered: set[Space] = set()
        self._pose: object = None

    def look(self, sight: Sight) -> Event | None:
        """Updates `outlook`, and returns the event if the board has left the view or come back."""
        before = self.outlook
        event: Event | None = None
        if sight.pose is None and sight.rows is None:
            if before.camera is Camera.SEEING:
                self._lost, event = True, Lost(sight.time)
            camera = Camera.LOST if self._lost else Camera.SEARCHING
        elif sight.rows is None and before.camera is not Camera.SEEING:
            camera = Camera.LOST if self._lost else Camera.SEARCHING
        else:
            camera, event = Camera.SEEING, Found(sight.time) if self._lost else None
            self._lost = False
        turns = sight.pose.quarter_turns if sight.pose and sight.pose is not self._pose else before.quarter_turns
        self._pose = sight.pose
        outlook = Outlook(camera, sight.advice, turns, self._unsure(sight))
        if outlook != before:
            self.outlook = outlook
        return event

    def answer(self, space: Space) -> None:
        self._answered.add(space)
        self.outlook = replace(self.outlook, unsure=self.outlook.unsure - {space})

    def forget_answers(self) -> None:
        self._answered.clear()

    def stop(self, camera: Camera) -> None:
        self.outlook = Outlook(camera, quarter_turns=self.outlook.quarter_turns)

    def _unsure(self, sight: Sight) -> frozenset[Space]:
        if self._answered and sight.rows:
            self._answered = {space for space in self._answered if sight.rows[space.row][space.column] == "?"}
        if not sight.unsure and not self._unsure_since:
            return frozenset()
        spaces = {Space(*at) for at in sight.unsure}
        self._unsure_since = {space: min(self._unsure_since.get(space, sight.time), sight.time) for space in spaces}
        lasting = {space for space, since in self._unsure_since.items() if sight.time - since >= UNSURE_WAIT}
        return frozenset(space for space in lasting - self._answered if not space.is_corner)
