"""Asking a rules question, while the game goes on being followed."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion import device
from companion.answers import MAX_QUESTION, Answer, answer, suggestions, warm_up
from companion.ui import icons, theme
from companion.ui.background import in_background, on_window_thread
from companion.ui.scene import Scene
from companion.ui.screens.lesson import LessonScreen
from companion.ui.screens.lookup import LookupPage
from companion.ui.screens.rules import RulebookScreen, RuleScreen
from companion.ui.session import Session
from companion.ui.widgets.board import Board
from companion.ui.widgets.boxes import Scroll, column, panel, row, sized
from companion.ui.widgets.buttons import IconButton, TextButton, link
from companion.ui.widgets.text import Entry, Text, heading


class AskScreen(LookupPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._typed = ""
        self.answer: Answer | None = None
        in_background(warm_up)

    def build(self) -> Iterator[Widget]:
        session = self.session
        self._shown: object = None
        self.board, self._replies = Board(Scene()), Scroll()
        self.entry = Entry(self._typed, "Ask in your own words", MAX_QUESTION, self._note_typed)
        self.entry.bind(on_text_validate=lambda _: self.ask(self._typed))
        asking = row(
            self.entry.framed(),
            IconButton("Speak", self._listen, icons.MICROPHONE) if device.can_listen() else None,
            sized(TextButton("Ask", lambda: self.ask(self._typed), look=theme.PRIMARY), width=80),
        )
        more = row(
            TextButton("Rulebook", lambda: self.shell.push(RulebookScreen(session, self._ask_from_rule)), icons.BOOK),
            TextButton("Lesson", lambda: self.shell.push(LessonScreen(session)), icons.TEACH),
        )
        top, talk = self.header("Ask the rules", self.mute_button()), column(asking, self._replies, more)
        if self.shell.landscape:
            yield self.beside(self.board, top, talk, width=450)
        else:
            # The question stands above the board, clear of the keyboard.
            yield from (top, talk, sized(self.board, height=400))

    def refresh(self) -> None:
        view, reply = self.session.view, self.answer
        self.board.show(Scene.of_table(view).pointing_at(reply.spaces if reply else ()))
        fitting = suggestions(view.game, warning=view.warnings[-1].code if view.warnings else None)
        questions = (reply.follow_ups if reply else ()) or fitting
        if (reply, questions) != self._shown:
            self._shown = reply, questions
            self._replies.hold(self._lines(reply, questions))

    def _lines(self, reply: Answer | None, questions: tuple[str, ...]) -> Iterator[Widget]:
        if reply:
            asked = "Only for you. This clears itself." if reply.private else reply.question.strip()
            yield panel(Text(asked, theme.SMALL, theme.GOLD) if asked else None, Text(reply.text, theme.BODY + 2))
            if rule := reply.rule:
                page = partial(RuleScreen, self.session, rule, self._ask_from_rule)
                yield link(f"Rule: {rule.title}", lambda: self.shell.push(page()), icons.BOOK)
        yield heading("Did you mean" if reply and not reply.sure else "You could ask")
        for question in questions:
            yield link(question, partial(self.ask, question))

    def ask(self, question: str) -> None:
        self._clear_entry()
        self._look_up(question)
        self.in_use()
        self.refresh()

    def forget(self) -> None:
        if self.answer and self.answer.private:
            self.answer = None
            self.refresh()

    def leave(self) -> None:
        super().leave()
        # Half a question can name a card too.
        self._clear_entry()
        self.session.announcer.hush()

    def _clear_entry(self) -> None:
        self.entry.text, self.entry.focus = "", False
        # What was typed could otherwise be brought back with the keyboard's undo.
        self.entry.reset_undo()

    def _look_up(self, question: str) -> None:
        view = self.session.view
        self.answer = answer(
            question,
            view.game.copy() if view.chips or view.moves or view.settings.players else None,
            players=view.settings.players,
            names={side: view.side_label(side) for side in view.sides if view.side_label(side) != side.capitalize()},
            teaching=view.settings.teaching,
            table_talk_penalty=not view.settings.first_game,
        )
        self.holds_secret(self.answer.private)
        self.session.announcer.hush()
        if not self.answer.private:
            self.session.announcer.say(self.answer.text)

    def _ask_from_rule(self, question: str) -> None:
        self.shell.back_to(self)
        self.ask(question)

    def _note_typed(self, text: str) -> None:
        self._typed = text
        if text:
            self.in_use()

    def _listen(self) -> None:
        self.session.announcer.hush()
        device.listen(on_window_thread(self._heard))

    def _heard(self, words: str | None) -> None:
        if words is None:
            self.shell.toast("No question was heard. Try again, or type it.")
        elif self.shell.screen is self:
            self.ask(words)
