"""The games and people that a store knows, as one value, and what they add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import combinations, permutations
from typing import Self

from companion.game import Colour
from companion.table.match.names import person, tidy
from companion.table.storage.people import People
from companion.table.storage.saved import GameSummary, SavedGame

#: Between the starts of two games. A longer break ends an evening, which may well run past midnight.
EVENING_BREAK = timedelta(hours=6)

Team = frozenset[str]


@dataclass(frozen=True)
class Standing:
    """The record of one player, or of one team if `names` has several."""

    names: tuple[str, ...]
    wins: int
    played: int
    #: How many of their latest games they have won in a row.
    streak: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Rivalry:
    """How somebody has done against `names`. A third side's win is neither a win nor a loss."""

    names: tuple[str, ...]
    wins: int
    losses: int
    played: int


@dataclass(frozen=True)
class History:
    #: The oldest first, with those that are not stored yet.
    summaries: tuple[GameSummary, ...] = ()
    everybody: People = field(default_factory=People)

    @property
    def people(self) -> tuple[str, ...]:
        """Everyone who is remembered, the latest to play first."""
        return self.everybody.remembered

    @property
    def games(self) -> tuple[GameSummary, ...]:
        return tuple(game for game in self.summaries if game.id is not None)

    def find(self, key: str) -> GameSummary | None:
        return next((game for game in reversed(self.summaries) if game.key == key), None)

    def spelling(self, typed: str) -> str:
        """The name as it is remembered, or else as it was typed."""
        return self._spellings.get(person(typed), tidy(typed))

    def knows(self, name: str) -> bool:
        return person(name) in self._spellings

    @property
    def player_standings(self) -> tuple[Standing, ...]:
        """Over finished games, the most wins first."""
        return self._standings((frozenset([one]), won) for team, won in self._results() for one in team)

    @property
    def team_standings(self) -> tuple[Standing, ...]:
        return self._standings((team, won) for team, won in self._results() if len(team) > 1)

    def best_partner(self, name: str) -> Standing | None:
        """The teammate with whom they have won most, in the fewest games, and how the two have done together."""
        return self._best_partners.get(person(name))

    def games_of(self, name: str) -> tuple[GameSummary, ...]:
        return tuple(game for game in self.games if person(name) in _team(game.players))

    def head_to_head(self, names: Iterable[str]) -> tuple[Rivalry, ...]:
        """One player against each player they have met, or a team against each team. The most met come first."""
        us, wins, losses, played = _team(names), Counter[Team](), Counter[Team](), Counter[Team]()
        for game in self._finished:
            teams = {side: _team(team) for side, team in game.names.items()}
            ours = next((side for side, team in teams.items() if us == team or (len(us) == 1 and us < team)), None)
            for side, team in teams.items():
                if ours and us and team and side is not ours:
                    rivals = [frozenset([one]) for one in team] if len(us) == 1 else [team]
                    played.update(rivals)
                    wins.update(rivals if game.winner is ours else [])
                    losses.update(rivals if game.winner is side else [])
        found = (Rivalry(self._names(team), wins[team], losses[team], games) for team, games in played.items())
        return tuple(sorted(found, key=lambda rivalry: (-rivalry.played, rivalry.names)))

    def tonight(self, now: datetime | None = None) -> Self:
        """Only the games since the last long break."""
        later, games = now or datetime.now().astimezone(), list[GameSummary]()
        for game in reversed(self.summaries):
            if later - game.start_time > EVENING_BREAK:
                break
            if game.start_time - later <= EVENING_BREAK:  # Otherwise some clock was wrong.
                later = game.start_time
                games.append(game)
        return replace(self, summaries=tuple(reversed(games)))

    def tally(self, teams: dict[Colour, tuple[str, ...]]) -> dict[Colour, int]:
        """The wins of each of these teams, in whatever colour. One without names is known by its colour."""
        winners = Counter(
            _team(game.names.get(game.winner, ())) or game.winner for game in self.summaries if game.winner
        )
        return {side: winners[_team(team) or side] for side, team in teams.items()}

    def next_to_sit_out(self, names: Sequence[str]) -> str:
        """Whoever has sat out least tonight, and of those the one whose last time is longest ago.

        Those who are "" share their turns.
        """
        tonight = Counter(person(name) for game in self.tonight().summaries for name in game.sitting_out)
        last = {person(name): at for at, game in enumerate(self.summaries) for name in game.sitting_out}
        return min(reversed(names), key=lambda it: (tonight[person(it)] // names.count(it), last.get(person(it), -1)))

    def with_game(self, saved: SavedGame) -> Self:
        """With the latest word on a game, which keeps its id."""
        known = self.find(saved.key)
        at = next(at for at, game in enumerate(self.summaries) if game is known) if known else len(self.summaries)
        latest = (replace(saved.summary, id=known.id if known else None),) if saved.listed else ()
        return replace(self, summaries=(*self.summaries[:at], *latest, *self.summaries[at + 1 :]))

    def with_id(self, key: str, game_id: int) -> Self:
        """A game that had this id before went with a damaged file."""
        games = (game for game in self.summaries if game.key == key or game.id != game_id)
        return replace(self, summaries=tuple(replace(g, id=game_id) if g.key == key else g for g in games))

    def with_people(self, names: Iterable[str], newcomers: Iterable[str]) -> Self:
        return replace(self, everybody=self.everybody.seating(names, newcomers))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        played = {name for game in self.summaries for name in game.players}
        return {person(name): tidy(name) for name in (*played, *self.everybody.names)}

    @cached_property
    def _best_partners(self) -> dict[str, Standing]:
        pairs = ((frozenset(pair), won) for team, won in self._results() for pair in combinations(team, 2))
        return {
            person(name): replace(pair, names=(partner,))
            for pair in reversed(self._standings(pairs))
            for name, partner in permutations(pair.names)
            if pair.wins
        }

    @property
    def _finished(self) -> Iterator[GameSummary]:
        return (game for game in self.summaries if game.winner)

    def _results(self) -> Iterator[tuple[Team, bool]]:
        return ((_team(team), side is game.winner) for game in self._finished for side, team in game.names.items())

    def _names(self, team: Team) -> tuple[str, ...]:
        return tuple(self._spellings[one] for one in sorted(team))

    def _standings(self, results: Iterable[tuple[Team, bool]]) -> tuple[Standing, ...]:
        records = defaultdict[Team, list[bool]](list)
        for team, won in results:
            records[team].append(won)
        found = (
            Standing(self._names(team), sum(record), len(record), [*record[::-1], False].index(False))
            for team, record in records.items()
        )
        return tuple(sorted(found, key=lambda standing: (-standing.wins, standing.played, standing.names)))


def _team(names: Iterable[str]) -> Team:
    return frozenset(map(person, names))
