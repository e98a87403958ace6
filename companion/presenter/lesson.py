"""The lesson, in which the learner does each thing."""

from dataclasses import replace
from functools import partial

from companion.game import Game, Space
from companion.presenter import boards
from companion.presenter.blocks import Chair, Drawings, Notice, Screen, Seating, Stage, Text, blocks, button, row
from companion.presenter.cues import Hush
from companion.presenter.exercises import Choose, Exercise, Mistake, Move, steps
from companion.presenter.page import Page, PageContext
from companion.presenter.pages.settings import first_game_toggle


class LessonPage(Page):
    _mistake: Mistake | None
    _chosen: int | None

    def __init__(self, presenter: PageContext, number: int = 0) -> None:
        super().__init__(presenter)
        self._turn_to(min(max(number, 0), len(steps()) - 1))

    @property
    def _step(self) -> Exercise:
        return steps()[self._number]

    def screen(self) -> Screen:
        step, is_last = self._step, self._number == len(steps()) - 1
        cards, stage = self._cards(), self._board() or self._seats()
        if self._done or not step.task:
            onward = button("Finish" if is_last else "Next", self._next, key="next", style="primary")
        else:
            onward = button("Skip", self._next, key="next")
        return Screen(
            f"lesson {self._number + 1}",
            step.title,
            stage=stage or cards,
            body=blocks(
                self._prompt(),
                Text(step.text),
                cards if stage else None,
                first_game_toggle(self.presenter) if step.first_game and self.presenter.in_charge else None,
                Text(f"Step {self._number + 1} of {len(steps())}", "small", "quiet"),
            ),
            foot=(row(button("Previous", partial(self._turn_to, self._number - 1) if self._number else None), onward),),
            layout="column",
        )

    def leave(self) -> None:
        self.presenter.lesson_step = None
        self.presenter.cue(Hush())

    def _prompt(self) -> Notice | None:
        step = self._step
        if self._done:
            return Notice(text=step.praise, tone="good")
        if self._mistake:
            return Notice(step.task, f"Not quite. {self._mistake}", "caution")
        return Notice(step.task) if step.task else None

    def _board(self) -> Stage | None:
        step = self._step
        if step.chips is None:
            return None
        board = boards.of_game(self._game)
        if self._mistake:
            board = boards.pointing_at(board, self._mistake.spaces)
        if isinstance(step, Choose) and self._done:
            return boards.pointing_at(board, step.spaces)
        return boards.tappable(board, self._play) if isinstance(step, Move) and not self._done else board

    def _seats(self) -> Seating | None:
        if not isinstance(step := self._step, Choose) or not step.seats:
            return None
        seats = (
            Chair(
                name, side, selected=place == self._chosen, key=f"seat {place}", do=partial(self._choose, step, place)
            )
            for place, (name, side) in enumerate(step.seats)
        )
        return Seating(tuple(seats), "2 teams of 3")

    def _cards(self) -> Drawings | None:
        step, cards = self._step, self._step.cards
        if isinstance(step, Choose):
            cards = tuple(
                replace(
                    card, selected=place == self._chosen, key=f"card {place}", do=partial(self._choose, step, place)
                )
                for place, card in enumerate(cards)
            )
        return Drawings(cards) if cards else None

    def _play(self, space: Space) -> None:
        if isinstance(step := self._step, Move):
            try:
                self._game = step.play(space)
            except Mistake as mistake:
                self._judge(mistake)
            else:
                self._judge(None)

    def _choose(self, step: Choose, place: int) -> None:
        self._chosen = place
        self._judge(step.mistakes.get(place))

    def _judge(self, mistake: Mistake | None) -> None:
        self._mistake, self._done = mistake, mistake is None
        self._say(str(mistake) if mistake else self._step.praise)

    def _next(self) -> None:
        if self._number + 1 < len(steps()):
            self._turn_to(self._number + 1)
        else:
            self.close()

    def _turn_to(self, number: int) -> None:
        self._number, self._done, self.presenter.lesson_step = number, False, number
        self._game = Game(start=self._step.chips)
        self._mistake = self._chosen = None
        self._say(f"{self._step.text} {self._step.task}".strip())

    def _say(self, text: str) -> None:
        self.presenter.cue(Hush())
        self.presenter.say(text)
