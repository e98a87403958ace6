"""The standings and each person's feats, against a plain count over seeded random games."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from companion.game import Place, Remove
from companion.table import SavedGame, Settings, Store, Table
from tests.companion.game.test_moments import completing, random_game

FAMILY = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture(scope="module")
def played():
    """Games with their seats. The last seat deals, so the first plays first."""
    games = []
    for seed in range(14):
        game, rng = random_game(seed), random.Random(seed)
        games.append((game, rng.sample(FAMILY, len(game.sides) * rng.choice([1, 2]))))
    return games


@pytest.fixture(scope="module")
def table(played, tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("statistics"))
    for day, (game, names) in enumerate(played, start=1):
        settings = Settings(len(names), len(game.sides), game.sides, tuple(names), dealer=len(names) - 1)
        store.add(replace(SavedGame.new(settings), game=game, begun=True, started=f"2026-03-{day:02}T19:00:00+00:00"))
    return Table(store=store)


@pytest.mark.parametrize("name", FAMILY)
def test_standings_agree_with_a_plain_count(table, played, name):
    results, partners = [], Counter()
    for game, names in played:
        if game.winner and name in names:
            team = names[names.index(name) % len(game.sides) :: len(game.sides)]
            results.append(game.sides[names.index(team[0])] is game.winner)
            partners.update(other for other in team if other != name and results[-1])
    history = table.view().history
    (standing,) = (it for it in history.player_standings if it.names == (name,))
    streak = len("".join("LW"[won] for won in results).split("L")[-1])
    assert (standing.wins, standing.played, standing.streak) == (sum(results), len(results), streak)
    best = history.best_partner(name)
    assert (partners[best.names[0]] if best else 0) == max(partners.values(), default=0)
    assert len(history.games_of(name)) == sum(name in names for _, names in played)


def test_feats_agree_with_a_plain_count(table, played):
    counts = Counter()
    for game, names in played:
        for index, move in enumerate(game.moves):
            before, name = game.at(index), names[index % len(names)]
            counts[name, "sequences"] += len(game.at(index + 1).sequences) - len(before.sequences)
            counts[name, "jacks"] += isinstance(move, Remove)
            others = (side for side in game.sides if side is not move.colour and isinstance(move, Place))
            counts[name, "blocks"] += any(move.space in completing(before, side) for side in others)
    expected = [(*(counts[name, what] for what in ("sequences", "blocks", "jacks")), 0) for name in FAMILY]
    assert [table.archive.feats(name).result() for name in FAMILY] == expected
    assert all(map(any, list(zip(*expected, strict=True))[:3]))
