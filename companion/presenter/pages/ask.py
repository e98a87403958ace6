"""Asking about the rules or the position, while the game goes on being followed."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from companion.answers import MAX_QUESTION, Answer, Choice, Meaning, Parse
from companion.game import Space
from companion.presenter import asking, boards, drawings
from companion.presenter.blocks import Block, Buttons, Drawings, Field, Item, Notice, Screen, Text, blocks, button, row
from companion.presenter.conversation import Conversation, is_reply
from companion.presenter.cues import Hush
from companion.presenter.page import PageContext
from companion.presenter.pages.lookup import LookupPage
from companion.presenter.pages.owner import OwnerPage
from companion.presenter.pages.rules import RulebookPage, RulePage
from companion.table import Refused

_NOT_LOOKED_UP = "That couldn't be looked up."
_SPACE_CODE = re.compile(r" at [A-J]\d+\b| \([A-J]\d+\)")


class AskPage(LookupPage):
    """A spoken question is answered aloud. Nothing typed here is, unless its asker taps to read it out."""

    #: Stands for the question that is being read, so that an overtaken reading is ignored.
    _awaited: object = None
    #: The question that couldn't be read.
    _failed = ""
    #: Whether "Not what I meant" was tapped.
    _doubted = False

    def __init__(self, presenter: PageContext) -> None:
        super().__init__(presenter)
        self._talk = Conversation()

    def advance(self, now: float) -> float | None:
        self._talk.keep_up(self.view)
        return super().advance(now)

    def screen(self) -> Screen:
        reply = None if self._awaited or self._failed else self._talk.answer
        board = boards.pointing_at(boards.of_table(self.view), reply.spaces if reply else ())
        pointing = reply is not None and reply.awaits == "place"
        return Screen(
            "ask",
            "Ask",
            stage=boards.tappable(board, self._point) if pointing else board,
            head=blocks(
                Field("Ask in your own words", "Ask", MAX_QUESTION, key="question", do=self._ask),
                row(button("Ask aloud", self.presenter.listen, icon="microphone")) if self._listens else None,
            ),
            body=(*(self._reply(reply) if reply else self._wait()), *self._earlier(), *self._offers(reply)),
            layout="column" if pointing or board.lit else "backdrop",
        )

    @property
    def _listens(self) -> bool:
        return self.presenter.in_charge and self.presenter.host.can_listen

    def ask_aloud(self, words: str, answered: Callable[["AskPage", bool], object], *, as_reply: bool = False) -> None:
        """`answered` is told whether the answer is a question back. A reply that doesn't fit one is dropped unseen."""
        presenter, asked = self.presenter, self._talk.answer

        def read(parsed: Parse | None) -> None:
            fits = parsed and asked and asked is self._talk.answer and is_reply(parsed, asked)
            if not presenter.shows(self) or (as_reply and not fits):
                return
            self._awaited, self._failed = None, words
            if parsed:
                self._show(parsed)
            reply = self._talk.answer if parsed else None
            presenter.say(self._spoken(reply) if reply else f"{_NOT_LOOKED_UP} {presenter.host.lookup_trouble}")
            answered(self, bool(reply and reply.asks))

        presenter.host.parse(words, asking.names(self.view), lambda parsed: presenter.soon(partial(read, parsed)))
        if not as_reply:
            self._awaited = object()

    def forget(self) -> None:
        # One that is still being read may turn out to be private.
        self._awaited, self._failed = None, ""
        self._talk.forget_secret()

    def _wait(self) -> Iterator[Block]:
        if self._awaited:
            yield Text("Looking it up…", "lead", "quiet")
        elif self._failed:
            again = button("Ask again", partial(self._ask, self._failed))
            yield Notice(text=_NOT_LOOKED_UP, buttons=(again,))
        elif outdated := self._talk.outdated:
            again = button("Ask again", partial(self._show, outdated))
            yield Notice(text="The game has moved on since that answer.", buttons=(again,))
        if (self._awaited or self._failed) and (trouble := self.presenter.host.lookup_trouble):
            yield Text(trouble, "small", "caution")

    def _reply(self, reply: Answer) -> Iterator[Block]:
        presenter = self.presenter
        if reply.private and not reply.asks:
            yield Text("Only for you. This clears itself.", "small", "caution")
        if reply.understood or not reply.private:
            yield Text(reply.understood or reply.question, tone="quiet")
        if reply.verdict is not None:
            yield Text(str(reply.verdict).capitalize(), "title")
        reason, *more = reply.text.splitlines()
        yield Text(reason, "lead")
        yield from map(Text, more)
        yield from self._caveats(reply)
        if reply.shows_jacks:
            yield Drawings((drawings.jack(1), drawings.jack(2)))
        if reply.choices:
            yield self._choices(reply.choices, "choice")
        speaks = presenter.in_charge and presenter.host.has_voice and not presenter.preferences.muted
        yield row(
            button("Not what I meant", self._doubt, selected=self._doubted),
            button("Read it out", partial(self._read_out, reply)) if speaks else None,
        )
        if reply.others and (self._doubted or not reply.sure):
            yield Text("Did you mean", "label")
            yield self._choices(reply.others, "reading", style="link", columns=1)
        if self._doubted:
            yield Text("You can also ask it again in other words.", "small", "quiet")
        if (rule := reply.rule) and not reply.asks:
            show = partial(presenter.open, RulePage(presenter, rule, self._ask))
            yield row(button(f"Rule: {rule.title}", show, icon="book", style="link"))

    def _choices(self, choices: tuple[Choice, ...], key: str, style: str = "plain", columns: int = 0) -> Buttons:
        each = (
            button(it.label, partial(self._choose, it), f"{key} {it.label}", chip=it.side, style=style)
            for it in choices
        )
        return Buttons(tuple(each), columns)

    def _earlier(self) -> Iterator[Block]:
        if self._talk.earlier:
            yield Text("Earlier", "label")
        for reply in reversed(self._talk.earlier):
            figure = "" if reply.verdict is None else str(reply.verdict).capitalize()
            yield Item(reply.understood or reply.question, reply.text.splitlines()[0], figure=figure)

    def _offers(self, reply: Answer | None) -> Iterator[Block]:
        presenter = self.presenter
        if reply and reply.asks:
            return
        questions = (reply.follow_ups if reply and reply.sure else ()) or asking.likely_questions(self.view)
        yield Text("You could ask", "label")
        yield Buttons(tuple(button(it, partial(self._ask, it), style="link") for it in questions), 1)
        unknown = not presenter.in_charge and (presenter.owner is None or presenter.owner.at(self.view) is None)
        yield row(
            button("Rulebook", partial(presenter.open, RulebookPage(presenter, self._ask)), icon="book"),
            button("Whose phone?", partial(presenter.open, OwnerPage(presenter)), icon="phone") if unknown else None,
        )

    def _ask(self, text: str) -> None:
        if not text.strip():
            raise Refused("Type a question first.")
        presenter, token = self.presenter, object()

        def read(parsed: Parse | None) -> None:
            if self._awaited is token:
                self._awaited, self._failed = None, text
                if parsed:
                    self._show(parsed)

        # First, since the host may refuse it.
        presenter.host.parse(text, asking.names(self.view), lambda parsed: presenter.soon(partial(read, parsed)))
        presenter.return_to(self)
        presenter.cue(Hush())
        self._awaited = token
        self.holds_secret(False)

    def _choose(self, choice: Choice) -> None:
        reply = self._talk.answer
        if choice.side and reply and reply.awaits == "asker" and not self.presenter.in_charge:
            self.presenter.owner = asking.Owner("", choice.side, self.view.game_key)
        self._mean(choice.meaning)

    def _point(self, space: Space) -> None:
        if (reply := self._talk.answer) and reply.meaning:
            self._mean(reply.meaning.at(space))

    def _mean(self, meaning: Meaning) -> None:
        """The same question, in the sense that the asker has picked."""
        if reply := self._talk.answer:
            others = (
                it._replace(probability=0.0) for it in (*(it.meaning for it in reply.others), reply.meaning) if it
            )
            self._talk.withdraw()
            self._show(Parse(reply.question, [[meaning._replace(probability=1.0), *others]], reply.private))

    def _show(self, parsed: Parse) -> None:
        owner, view = self.presenter.owner, self.view
        self._failed, self._doubted = "", False
        self._talk.ask(parsed, view, owner.at(view) if owner else None)
        self._keep_in_view()

    def _doubt(self) -> None:
        self._doubted = True
        self._keep_in_view()

    def _read_out(self, reply: Answer) -> None:
        self.presenter.cue(Hush())
        self.presenter.say(" ".join([*reply.text.splitlines(), *(it.text for it in self._caveats(reply))]))
        self._keep_in_view()

    def _spoken(self, reply: Answer) -> str:
        """With the question as it was understood, since nobody may see that it was misheard."""
        if reply.awaits == "place":
            return f"{reply.text.partition('?')[0]}? Name {'a card in it' if reply.asks == 'line' else 'its card'}."
        verdict = "" if reply.verdict is None else f"{str(reply.verdict).capitalize()}."
        said = [reply.understood, verdict, *reply.text.splitlines(), *(it.text for it in self._caveats(reply))]
        return _SPACE_CODE.sub("", " ".join(filter(None, said)))

    def _keep_in_view(self) -> None:
        """Starts a private answer's time afresh. A question back has no time: it waits for its reply."""
        reply = self._talk.answer
        self.holds_secret(reply is not None and reply.private and not reply.asks)

    def _caveats(self, reply: Answer) -> list[Text]:
        return self.caveats(reply.spaces) if reply.about_position else []
