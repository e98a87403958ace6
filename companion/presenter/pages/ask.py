"""Asking about the rules or the position, while the game goes on being followed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from companion.answers import MAX_QUESTION, Answer, Choice
from companion.game import Colour, Space
from companion.presenter import asking, boards
from companion.presenter.blocks import Block, Buttons, Field, Notice, Screen, Text, button, row
from companion.presenter.cues import Hush
from companion.presenter.pages.lookup import LookupPage
from companion.presenter.pages.owner import OwnerPage
from companion.presenter.pages.rules import RulebookPage, RulePage
from companion.table import Refused


@dataclass(frozen=True, eq=False)
class _Question:
    text: str
    #: What the asker has said in reply to being asked back.
    side: Colour | None = None
    pointed: tuple[Space, ...] = ()


class AskPage(LookupPage):
    _question: _Question | None = None
    _answer: Answer | None = None
    #: The position that was asked about.
    _position: object = None
    #: Why a question has no answer on show. It can then be asked again with a tap.
    _setback = ""

    def advance(self, now: float) -> float | None:
        if self._answer and self._is_stale(self._answer):
            self.forget()
            self._answer, self._setback = None, "The game has moved on since that answer."
        return super().advance(now)

    def screen(self) -> Screen:
        reply = self._answer
        board = boards.pointing_at(boards.of_table(self.view), reply.spaces if reply else ())
        pointing = reply is not None and reply.asks in ("chip", "line")
        return Screen(
            "ask",
            "Ask",
            stage=boards.tappable(board, self._point) if pointing else board,
            head=(Field("Ask in your own words", "Ask", MAX_QUESTION, key="question", do=self._ask),),
            body=(*self._reply(), *self._offers()),
            layout="column" if pointing or board.lit else "backdrop",
        )

    def forget(self) -> None:
        # One that is still being looked up may turn out to be private.
        if self._answer.private if self._answer else not self._setback:
            self._question = self._answer = None

    def _reply(self) -> Iterator[Block]:
        question, reply = self._question, self._answer
        if question and not reply:
            if self._setback:
                yield Notice(text=self._setback, buttons=(button("Ask again", partial(self._look_up, question)),))
            else:
                yield Text("Looking it up…", "lead", "quiet")
            if trouble := self.presenter.host.lookup_trouble:
                yield Text(trouble, "small", "caution")
        elif reply:
            yield Text(
                "Only for you. This clears itself." if reply.private else reply.question.strip(), "small", "caution"
            )
            yield Text(reply.text, "lead")
            yield from self._caveats(reply)
            if reply.choices:
                choices = (
                    button(it.label, partial(self._choose, it), f"choice {place}", chip=it.side)
                    for place, it in enumerate(reply.choices)
                )
                yield Buttons(tuple(choices))
            if rule := reply.rule:
                show = partial(self.presenter.open, RulePage(self.presenter, rule, self._ask))
                yield row(button(f"Rule: {rule.title}", show, icon="book", style="link"))

    def _offers(self) -> Iterator[Block]:
        presenter, reply = self.presenter, self._answer
        if reply and reply.asks:
            return
        questions = (reply.follow_ups if reply else ()) or asking.likely_questions(self.view)
        yield Text("Did you mean" if reply and not reply.sure and reply.follow_ups else "You could ask", "label")
        yield Buttons(tuple(button(it, partial(self._ask, it), style="link") for it in questions), 1)
        unknown = not presenter.in_charge and (presenter.owner is None or presenter.owner.at(self.view) is None)
        yield row(
            button("Rulebook", partial(presenter.open, RulebookPage(presenter, self._ask)), icon="book"),
            button("Whose phone?", partial(presenter.open, OwnerPage(presenter)), icon="phone") if unknown else None,
        )

    def _ask(self, text: str) -> None:
        if not text.strip():
            raise Refused("Type a question first.")
        self.presenter.return_to(self)
        self._look_up(_Question(text))

    def _choose(self, choice: Choice) -> None:
        if question := self._question:
            if choice.side and self._answer and self._answer.asks == "side" and not self.presenter.in_charge:
                self.presenter.owner = asking.Owner("", choice.side, self.view.game_key)
            self._look_up(
                replace(question, side=choice.side or question.side, pointed=choice.spaces or question.pointed)
            )

    def _point(self, space: Space) -> None:
        if self._question:
            self._look_up(replace(self._question, pointed=(space,)))

    def _look_up(self, question: _Question) -> None:
        presenter, view = self.presenter, self.view
        self._question, self._answer, self._setback, self._position = question, None, "", asking.position(view)
        self.holds_secret(False)
        presenter.cue(Hush())
        asker = question.side or (presenter.owner.at(view) if presenter.owner else None)
        job = asking.question_job(question.text, view, asker, question.pointed)
        presenter.host.later(job, lambda reply: presenter.soon(partial(self._show, question, reply)))

    def _show(self, question: _Question, reply: Answer | None) -> None:
        if question is not self._question:
            return
        if reply is None:
            self._setback = "That couldn't be looked up."
        elif self._is_stale(reply):
            self._look_up(question)
        else:
            self._answer = reply
            self.holds_secret(reply.private)
            if not reply.private:
                self.presenter.say(" ".join([reply.text, *(it.text for it in self._caveats(reply))]))

    def _caveats(self, reply: Answer) -> list[Text]:
        return self.caveats(reply.spaces) if reply.about_position else []

    def _is_stale(self, reply: Answer) -> bool:
        return reply.about_position and asking.position(self.view) != self._position
