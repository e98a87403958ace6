"""Works out the intents about the game on the table. Each has a function of its name, which never sees the words."""

from dataclasses import replace

from companion.answers.position import chips, history, lines, people, standing
from companion.answers.position.inquiry import EVALUATORS, Inquiry
from companion.answers.query import Finding, Query
from companion.answers.situation import Situation
from companion.game import Game

__all__ = ["EVALUATORS", "chips", "history", "lines", "look_up", "people", "standing"]


def look_up(query: Query, table: Situation, game: Game) -> Finding:
    parties = [party for party in (query.who, query.whom) if party]
    if absent := [party.side for party in parties if party.side not in game.sides]:
        return Finding(f"{absent[0].capitalize()} isn't in this game.", False)
    finding = EVALUATORS[query.name](Inquiry(query, table, game))
    # The facts are told by side, so a name that stood for one is tied to it.
    named = [party for party in parties if table.name(party) not in (party.side, *finding.text.split())]
    ties = [f"{table.name(party)} {'played' if game.winner else 'plays'} {party.side}." for party in named]
    return finding if query.intent.personal or finding.asks else replace(finding, text=" ".join([finding.text, *ties]))
