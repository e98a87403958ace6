"""What is said of the position when a question about it isn't wholly understood: true facts, and no verdict."""

import re
from collections.abc import Callable, Mapping

from companion.answers.claims import Claim, Finding
from companion.answers.lookup import whereabouts
from companion.answers.position.advice import advise
from companion.answers.position.chips import chip_name, lock_of, which_chip
from companion.answers.position.counts import chips_by_side, tally_line
from companion.answers.position.lines import judge_line, lines_through, which_line
from companion.answers.position.moves import describe, played
from companion.answers.position.seats import line_up
from companion.answers.position.spots import space_name
from companion.answers.position.standing import scored_spaces, standing
from companion.answers.position.turns import whose_turn
from companion.answers.reply import listed, sentence
from companion.answers.rules import Topic
from companion.answers.situation import Situation
from companion.answers.wording import Wording
from companion.game import Game, describe_sequence

_Facts = Callable[[Wording, Situation, Game], Finding]


def is_about_the_table(claim: Claim) -> bool:
    return claim.name.startswith("table_")


def facts_about(claim: Claim, wording: Wording, table: Situation) -> Finding:
    """The facts nearest to what the reader made of the question. With no game, a card's spaces can still be shown."""
    game = table.game
    if game is None:
        if wording.cards and claim.name == "table_where":
            return Finding(whereabouts(wording.cards[0], None), spaces=wording.cards[0].spaces, private=True)
        spaces = tuple(space for card in wording.cards for space in card.spaces)
        return Finding(f"There is no game in progress to check. {claim.ruling}", spaces=spaces)
    absent = [colour for colour in wording.colours if colour not in game.sides]
    if absent:
        return Finding(f"{absent[0].capitalize()} isn't playing in this game. {standing(game)}")
    facts = _BY_CLAIM.get(claim.name) or _BY_TOPIC.get(claim.topic, _cards if wording.cards else _score)
    return facts(wording, table, game)


def _score(wording: Wording, table: Situation, game: Game) -> Finding:
    return Finding(standing(game), spaces=scored_spaces(game))


def _cards(wording: Wording, table: Situation, game: Game) -> Finding:
    cards = tuple(dict.fromkeys(wording.cards))
    if not cards:
        return Finding(sentence(f"dead now: {listed([f'the {card.name}' for card in game.dead_cards] or ['no card'])}"))
    spaces = tuple(space for card in cards for space in card.spaces)
    return Finding(" ".join(whereabouts(card, game) for card in cards), spaces=spaces, private=True)


def _locks(wording: Wording, table: Situation, game: Game) -> Finding:
    spaces = table.pointed or tuple(space for card in wording.cards for space in card.spaces)
    held = tuple(space for space in spaces if space in game.chips)
    if held:
        facts = (sentence(f"{chip_name(game, space)} {lock_of(game, space)[1]}") for space in held)
        return Finding(" ".join(facts), spaces=held)
    if spaces:
        return Finding(f"There is no chip on {listed(dict.fromkeys(space.name for space in spaces))}.", spaces=spaces)
    if re.search(r"\b(?:the|that|this)(?: \w+)? (?:chip|counter|piece|token|one)\b", wording.text):
        return which_chip(game)
    text = tally_line(chips_by_side(game, game.locked), "chip", "locked in Sequences")
    return Finding(text, spaces=tuple(sorted(game.locked)))


def _lines(wording: Wording, table: Situation, game: Game) -> Finding:
    if not table.pointed and not wording.cards and re.search(r"\b(?:that|this|it)\b", wording.text):
        return which_line(game, lines_through(game, game.sides))
    if table.pointed and (lines := lines_through(game, game.sides, [(space,) for space in table.pointed])):
        judged = judge_line(game, lines[0])
        return Finding(judged.text, spaces=judged.spaces)
    return Finding(" ".join([*map(describe_sequence, game.sequences), standing(game)]), spaces=scored_spaces(game))


def _corners(wording: Wording, table: Situation, game: Game) -> Finding:
    uses = [f"{listed(sides)} used {space_name(corner)}" for corner, sides in game.corners_used.items()]
    text = " ".join(map(sentence, uses or ["nobody has used a corner yet"]))
    return Finding(f"{text} Every side may still use any corner.", spaces=tuple(game.corners_used))


def _turn(wording: Wording, table: Situation, game: Game) -> Finding:
    last = "".join(f" The last move: {describe(table, entry)}." for entry in played(table, game)[-1:])
    return Finding(whose_turn(table, game) + last)


def _chips(wording: Wording, table: Situation, game: Game) -> Finding:
    return Finding(tally_line(chips_by_side(game, game.chips), "chip", "on the board"))


def _seats(wording: Wording, table: Situation, game: Game) -> Finding:
    dealt = f" Each was dealt {table.dealt} cards." if table.dealt else ""
    return Finding(line_up(table, game) + dealt)


_BY_CLAIM: Mapping[str, _Facts] = {"table_advice": lambda _, table, game: advise(table, game)}
_BY_TOPIC: Mapping[Topic, _Facts] = {
    Topic.WINNING: _score,
    Topic.DEAD_CARD: _cards,
    Topic.CARD_SPACES: _cards,
    Topic.ONE_EYED_JACK: _locks,
    Topic.LOCKED_SEQUENCE: _locks,
    Topic.SEQUENCE: _lines,
    Topic.SHARED_SPACE: _lines,
    Topic.CORNERS: _corners,
    Topic.TURN_ORDER: _turn,
    Topic.TURN: _turn,
    Topic.COMPONENTS: _chips,
    Topic.TEAMS_SEATING: _seats,
    Topic.COLOURS: _seats,
    Topic.PLAYERS: _seats,
    Topic.HAND_SIZE: _seats,
}
