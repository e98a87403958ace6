"""A list of stored games, each of which opens."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.presenter import words
from companion.presenter.blocks import Block, Item, button, row
from companion.presenter.page import Page
from companion.presenter.pages.stored_game import StoredGamePage
from companion.table import GameSummary

#: Games shown at a time. Years of them would take seconds to lay out.
GAMES_SHOWN = 20


class GameListPage(Page):
    #: How many of the newest games are passed over.
    skipped = 0

    def game_list(self, oldest_first: Sequence[GameSummary]) -> Iterator[Block]:
        games, skipped = oldest_first[::-1], self.skipped
        if skipped:
            yield row(button("Newer games", partial(self._skip, skipped - GAMES_SHOWN)))
        for game in games[skipped : skipped + GAMES_SHOWN]:
            show = partial(self._open, game.id or 0)
            detail = " · ".join(filter(None, (words.losers_line(game), words.game_line(game))))
            yield Item(words.result_line(game), detail, chip=game.winner, key=f"game {game.id}", do=show)
        if len(games) > skipped + GAMES_SHOWN:
            yield row(button("Older games", partial(self._skip, skipped + GAMES_SHOWN)))

    def _skip(self, count: int) -> None:
        self.skipped = count

    def _open(self, game_id: int) -> None:
        presenter = self.presenter
        presenter.when_done(self.table.archive.load(game_id), lambda it: presenter.open(StoredGamePage(presenter, it)))
