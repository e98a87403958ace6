"""The last few answers on one device. Each can follow from the one before, and none outlives its truth."""

from companion.answers import Answer, Parse, Situation, settle
from companion.game import Colour
from companion.presenter import asking
from companion.table import TableView

#: Answers that stay in view under the latest.
MOST_EARLIER = 3


def is_reply(parsed: Parse, asked: Answer) -> bool:
    """Whether these words are nothing but what the question back has asked for."""
    meaning, wanted = parsed.parts[0][0], {"place", "area", "way"} if asked.awaits == "place" else {"who", "asker"}
    return bool(asked.asks and meaning.intent == "instead" and wanted & meaning.slots.keys())


class Conversation:
    def __init__(self) -> None:
        self.answer: Answer | None = None
        #: The oldest first. A private one is never among them.
        self.earlier: list[Answer] = []
        #: The question whose answer was dropped because the game moved on.
        self.outdated: Parse | None = None
        self._previous: Answer | None = None
        self._table, self._position = Situation(), object()
        self._parsed: Parse | None = None

    def ask(self, parsed: Parse, view: TableView, asker: int | Colour | None = None) -> Answer:
        self.keep_up(view)
        if not (self.outdated and parsed is self.outdated):
            self._previous = self.answer
        last, self._parsed, self.outdated = self.answer, parsed, None
        self._table = asking.situation(view, asker)
        self.answer = reply = settle(parsed, self._table, self._previous)
        if last and last.understood and not last.private:
            self.earlier.append(last)
        self.earlier = [it for it in self.earlier if it.understood != reply.understood][-MOST_EARLIER:]
        return reply

    def keep_up(self, view: TableView) -> None:
        """Drops what a change to the game has made untrue. A rule, or a question back, is brought up to date."""
        if (position := asking.position(view)) == self._position:
            return
        self._position, self._table = position, asking.situation(view, self._table.asker)
        self.earlier = [it for it in self.earlier if not it.about_position]
        if (shown := self.answer) and self._parsed:
            fresh = settle(self._parsed, self._table, self._previous)
            same = (fresh.understood, fresh.verdict) == (shown.understood, shown.verdict)
            if same and (fresh.asks or fresh.text.splitlines()[0] == shown.text.splitlines()[0]):
                self.answer = fresh
            else:
                self.answer, self.outdated = None, self._parsed._replace(secret=shown.private)

    def withdraw(self) -> None:
        """Drops the latest answer, which wasn't to the question that was meant."""
        self.answer = None

    def forget_secret(self) -> None:
        if (self.answer and self.answer.private) or (self.outdated and self.outdated.secret):
            self.answer = self.outdated = self._previous = self._parsed = None
