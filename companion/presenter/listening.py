"""When the microphone is on, and what becomes of the words that it hears. Words that weren't for the app end here."""

import math
from itertools import count
from typing import Protocol

from companion.answers import Parse, Situation, settle
from companion.hearing import Attention, Heard
from companion.presenter import asking, chimes
from companion.presenter.blocks import Block, Notice, button, row
from companion.presenter.commentary import Commentary
from companion.presenter.cues import Hush, Toast
from companion.presenter.obeying import Obeying, Prompt, prompt
from companion.presenter.orders import Order, read_order
from companion.presenter.page import Page, PageContext
from companion.presenter.pages.ask import AskPage
from companion.presenter.pages.game import GamePage
from companion.table import Refused

#: Seconds for which the app keeps what it has to say while somebody speaks to it: longer than any request.
POLITE = 20.0
#: Seconds after a spoken answer at which the game comes back, unless somebody has used the screen.
ANSWER_SECONDS = 25.0

WAITING, LISTENING = "The microphone is on. Say “Hey referee”", "The microphone is on. Listening…"
NOTHING_HEARD = "I didn't hear anything. Try again, or type it."


class ListeningContext(PageContext, Protocol):
    commentary: Commentary

    @property
    def page(self) -> Page: ...


class Listening:
    """Used under the presenter's lock."""

    def __init__(self, presenter: ListeningContext) -> None:
        self._presenter, self._obeying = presenter, Obeying(presenter.table)
        self._numbers = count(1)
        #: The invitation that stands, and what it is for: any request, or the reply to a prompt or to a question back.
        self._invitation = 0
        self._awaited: Prompt | AskPage | None = None
        self._prompted: Prompt | None = None
        self._ready, self._progress, self._trouble = False, "", ""
        #: Until when somebody is taken to be speaking to the app, and the game's revision when they began.
        self._spoken_to_until, self._revision = -math.inf, 0
        #: The page that a spoken question opened, and when it was last asked something.
        self._opened: tuple[AskPage, float] | None = None

    @property
    def attention(self) -> Attention | None:
        """None while the microphone is to be off."""
        presenter = self._presenter
        if self._trouble or not (presenter.in_charge and (presenter.host.hands_free or self._invitation)):
            return None
        return Attention(tuple(asking.names(presenter.table.view())), self._invitation)

    @property
    def spoken_to(self) -> bool:
        return self._presenter.clock() < self._spoken_to_until

    def blocks(self) -> tuple[Block, ...]:
        """For the foot of every screen."""
        if self._trouble:
            again = self._ask_again if self._presenter.host.hands_free else self.invite
            buttons = (button("Try again", again, "microphone again"), button("OK", self.stop, "microphone off"))
            return (Notice(text=self._trouble, tone="caution", buttons=buttons),)
        if not self.attention:
            return ()
        label = LISTENING if self._invitation or self.spoken_to else WAITING
        if not self._ready:
            label = f"Downloading the speech model: {self._progress}" if self._progress else "Starting the microphone…"
        return (row(button(label, self.stop, "microphone off", icon="microphone", selected=True)),)

    def invite(self, awaited: Prompt | AskPage | None = None) -> None:
        """Listens without "Hey referee": for one request, or for the reply that is `awaited`."""
        self._invitation, self._awaited, self._trouble = next(self._numbers), awaited, ""
        if awaited is None and self._ready:
            self._attend(chime=True)

    def stop(self) -> None:
        self._presenter.host.hands_free, self._trouble = False, ""
        self._rest()

    def advance(self, now: float) -> float:
        """Returns when it next needs to."""
        presenter = self._presenter
        asked = prompt(presenter.table.view())
        if not asked:
            self._prompted = None
        if self._awaited and self._awaited not in (asked if presenter.host.hands_free else None, presenter.page):
            self._invitation, self._awaited = 0, None
        free = self._ready and presenter.host.hands_free and not (self.spoken_to or self._invitation)
        # Whoever is on another screen is looking at it, and may be half way through naming the players.
        if asked and asked != self._prompted and free and isinstance(presenter.page, GamePage | AskPage):
            self._prompted = asked
            presenter.say(asked.text)
            if asked.replies:
                self.invite(asked)
        if self._opened and presenter.touched > self._opened[1]:
            self._opened = None
        closes_at = self._opened[1] + ANSWER_SECONDS if self._opened else math.inf
        if self._opened and now >= closes_at:
            self._opened[0].close()
            self._opened, closes_at = None, math.inf
        attention = self.attention
        if not attention:
            self._ready, self._progress = False, ""
            self._rest()
        presenter.host.listen(attention)
        return min(closes_at, self._spoken_to_until if self.spoken_to else math.inf)

    def take(self, heard: Heard) -> None:
        presenter = self._presenter
        if not self.attention or heard.invitation not in (0, self._invitation):
            return
        match heard.kind:
            case "fetching":
                self._progress = heard.words
            case "ready":
                self._ready = True
                # Each reads its tables on first use, which the first request would otherwise wait for.
                read_order("", ())
                settle(Parse.fixed("", "blank"), Situation())
                if self._invitation and self._awaited is None:
                    self._attend(chime=True)
            case "failed":
                self._rest()
                self._trouble = heard.words
                presenter.say(heard.words)
            case "call" | "name":
                self._attend(chime=heard.kind == "name")
            case "lapse":
                if self._awaited is None:
                    presenter.cue(Toast(NOTHING_HEARD))
                self._rest()
            case "reply" if self._awaited:
                self._take_reply(heard.words, self._awaited)
            case _:
                self._take_request(heard)

    def _take_reply(self, words: str, awaited: Prompt | AskPage) -> None:
        """It may be anybody's talk, so only what answers the question is taken."""
        if isinstance(awaited, AskPage):
            awaited.ask_aloud(words, self._answered, as_reply=True)
        elif (order := read_order(words, self._presenter.table.view().players)) and order.kind in awaited.replies:
            self._rest()
            self._obey(order, None)

    def _take_request(self, heard: Heard) -> None:
        presenter, revision = self._presenter, self._revision if self.spoken_to else None
        order = read_order(heard.words, presenter.table.view().players)
        self._rest()
        if heard.kind == "overlap" and not (order and order.kind in ("quiet", "enough", "deaf")):
            self.invite()
            presenter.cue(Toast("The app was speaking. Please say that again."))
        elif heard.words and not (order and self._obey(order, revision)):
            page = presenter.page
            if not isinstance(page, AskPage):
                presenter.open(page := AskPage(presenter))
                self._opened = page, 0
            self._keep_open(page)
            page.ask_aloud(heard.words, self._answered)

    def _keep_open(self, page: AskPage) -> None:
        self._presenter.touched = now = self._presenter.clock()
        self._opened = self._opened and (page, now)

    def _answered(self, page: AskPage, asks: bool) -> None:
        self._keep_open(page)
        if asks:
            self.invite(page)
        elif self._awaited is page:
            self._rest()

    def _obey(self, order: Order, revision: int | None) -> bool:
        """False for what turns out to be no order. It is refused if the game has changed since `revision`."""
        presenter, said = self._presenter, None
        if order.kind in ("quiet", "enough", "deaf"):
            presenter.cue(Hush())
        match order.kind:
            case "enough":
                return True
            case "quiet":
                presenter.commentary.quiet_in = presenter.table.view().game_key
                presenter.cue(Toast("In this game the app will say only what matters, until you say “speak up”."))
                return True
            case "speak":
                presenter.commentary.quiet_in, said = "", "I will speak up again."
            case "deaf":
                self.stop()
                said = "The microphone is off."
            case _:
                try:
                    with presenter.table.as_of(revision):
                        said = self._obeying.obey(order)
                except Refused as refusal:
                    said = str(refusal)
        if said:
            presenter.cue(Toast(said))
            presenter.say(said)
        return said is not None

    def _attend(self, *, chime: bool) -> None:
        presenter = self._presenter
        self._spoken_to_until, self._revision = presenter.clock() + POLITE, presenter.table.view().revision
        presenter.cue(Hush())
        if chime:
            presenter.cue(chimes.LISTENING)

    def _rest(self) -> None:
        self._invitation, self._awaited, self._spoken_to_until = 0, None, -math.inf

    def _ask_again(self) -> None:
        self._trouble = ""
