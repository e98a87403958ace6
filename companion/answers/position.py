"""Claims about the game on this table."""

import re
from collections.abc import Callable, Mapping

from companion.answers.asking import Asking
from companion.answers.claims import Claim, Finding
from companion.answers.lines import judge_line
from companion.answers.lookup import whereabouts
from companion.answers.reply import listed
from companion.game import Colour, Game, Pass, Pick, Place, Remove, Space, counted

_WHICH_CARD = "Which card? Name its rank and its suit, such as the 7 of hearts."
_TAKER = re.compile(r"\b(?:can|may|could) (blue|green|red)\b")
_BEARINGS = frozenset({"top", "bottom", "left", "near", "far", "that", "this"})
_OURS = frozenset({"i", "me", "my", "we", "us", "our"})


def look_up(claim: Claim, asking: Asking) -> Finding:
    """The answer from the board. With no game, a card's spaces can still be shown."""
    if asking.game is not None:
        return LOOKS[claim.name](asking.game, asking)
    cards = asking.wording.cards
    if cards and LOOKS[claim.name] is _where:
        return Finding(whereabouts(cards[0], None), spaces=cards[0].spaces)
    spaces = tuple(space for place in asking.wording.places for space in place)
    return Finding(f"There is no game in progress to check. {claim.ruling}", spaces=spaces)


def _side_meant(game: Game, asking: Asking) -> Colour | None:
    """The colour named, or the asker's own where that is known and the question says "we"."""
    if asking.wording.colours:
        return asking.wording.colours[0]
    if _OURS.intersection(asking.wording.words):
        return asking.asker
    if asking.asker and len(game.sides) == 2 and {"they", "their"}.intersection(asking.wording.words):
        return game.side_after(asking.asker)
    return None


def _not_playing(colour: Colour) -> Finding:
    return Finding(f"{colour.capitalize()} isn't playing in this game.")


def _where(game: Game, asking: Asking) -> Finding:
    cards = tuple(dict.fromkeys(asking.wording.cards))
    if not cards:
        return Finding(_WHICH_CARD)
    spaces = tuple(space for card in cards for space in game.open_spaces(card) or card.spaces)
    return Finding(" ".join(whereabouts(card, game) for card in cards), spaces=spaces)


def _dead(game: Game, asking: Asking) -> Finding:
    cards = asking.wording.cards
    dead = {game.is_dead(card) for card in cards}
    spaces = tuple(space for card in cards for space in card.spaces)
    return Finding(_where(game, asking).text, dead.pop() if len(dead) == 1 else None, spaces=spaces)


def _dead_list(game: Game, _: Asking) -> Finding:
    dead = game.dead_cards
    text = f"Dead now: {listed(f'the {card.name}' for card in dead)}." if dead else "No card is dead yet."
    return Finding(text, bool(dead), len(dead), tuple(space for card in dead for space in card.spaces))


def _take(game: Game, asking: Asking) -> Finding:
    placed = [move.space for move in game.moves if isinstance(move, Place)]
    spaces = asking.wording.places[0] if asking.wording.places else tuple(placed[-1:])
    if not spaces:
        return Finding("Which chip? Name the card that it is on.")
    if spaces[0].is_corner:
        return Finding("A corner belongs to everyone, and can't be taken.", holds=False, spaces=spaces)
    named = _TAKER.search(asking.wording.text)
    taker = Colour(named[1]) if named else asking.asker if {"i", "we"}.intersection(asking.wording.words) else None
    owners = [colour for colour in asking.wording.colours if not named or colour != taker]
    held = tuple(space for space in spaces if space in game.chips and (not owners or game.chips[space] in owners))
    if not held:
        chip = f"{owners[0]} chip" if owners else "chip"
        return Finding(f"There is no {chip} on {spaces[0].name}.", holds=False, spaces=spaces)
    reasons = {space: _why_not_taken(game, space, taker) for space in held}
    takeable = tuple(space for space in held if reasons[space] is None)
    if not takeable:
        return Finding(" ".join(dict.fromkeys(filter(None, reasons.values()))), holds=False, spaces=held)
    if takeable != held:
        text = (
            f"It depends which: there are two chips on {held[0].name}. The one shown can be taken, but not the other."
        )
        return Finding(text, spaces=takeable)
    if any(space in run.spaces for run in game.open_runs for space in held):
        text = "That chip is at the end of a run longer than five, and a Sequence stands without it."
        return Finding(f"{text} The sheet doesn't say which five count, so the table may pick.", True, spaces=held)
    return Finding("That chip isn't in a Sequence, so an opponent's one-eyed Jack can take it.", True, spaces=held)


def _why_not_taken(game: Game, space: Space, taker: Colour | None) -> str | None:
    if space in game.locked:
        return "That chip is in a completed Sequence, and those can't be broken."
    if game.chips[space] == taker:
        return f"That chip is {taker}'s own, and a one-eyed Jack takes only an opponent's."
    return f"{game.winner.capitalize()} has won, so the game is over." if game.winner else None


def _locked(game: Game, asking: Asking) -> Finding:
    side = _side_meant(game, asking)
    spaces = tuple(space for space in sorted(game.locked) if side in (None, game.chips[space]))
    if not spaces:
        return Finding(f"No {side} chip is locked yet." if side else "No chip is locked yet.", holds=False, count=0)
    return Finding(f"Locked: the chips on {listed(space.name for space in spaces)}.", True, len(spaces), spaces)


def _chips_down(game: Game, asking: Asking) -> Finding:
    side = _side_meant(game, asking)
    spaces = tuple(space for space, colour in game.chips.items() if side in (None, colour))
    whose = f"{side.capitalize()} has" if side else "The sides together have"
    return Finding(f"{whose} {counted(len(spaces), 'chip')} on the board.", count=len(spaces), spaces=spaces)


def _corner(game: Game, asking: Asking) -> Finding:
    side = _side_meant(game, asking)
    uses = [sequence for sequence in game.sequences if sequence.corner and side in (None, sequence.colour)]
    if not uses:
        return Finding(f"{side.capitalize()} hasn't used a corner." if side else "Nobody has used a corner yet.", False)
    sentences = [
        f"{use.colour.capitalize()} used the corner next to {use.spaces[1 if use.spaces[0].is_corner else -2].name}."
        for use in uses
    ]
    corners = tuple(dict.fromkeys(use.corner for use in uses if use.corner))
    # Which corner is "top left" depends on where the asker sits.
    holds = None if asking.wording.places or _BEARINGS.intersection(asking.wording.words) else True
    return Finding(" ".join([*sentences, "Every side may still use any corner."]), holds, len(corners), corners)


def _turn(game: Game, asking: Asking) -> Finding:
    side = _side_meant(game, asking)
    if game.winner:
        return Finding(f"The game is over: {game.winner} has won.", holds=False)
    if game.turn is None:
        return Finding("No move has been seen yet. The player on the dealer's left starts.")
    return Finding(f"It is {game.turn}'s turn.", None if side is None else side == game.turn)


def _last_move(game: Game, asking: Asking) -> Finding:
    side = _side_meant(game, asking)
    match [move for move in game.moves if not isinstance(move, Pick) and side in (None, move.colour)][-1:]:
        case [Place(colour, space)]:
            return Finding(f"{colour.capitalize()} put a chip on {space.name}.", spaces=(space,))
        case [Remove(colour, space)]:
            return Finding(f"{colour.capitalize()} took the chip off {space.name}.", spaces=(space,))
        case [Pass(colour)]:
            return Finding(f"{colour.capitalize()}'s turn went by without a chip.")
    return Finding("No move has been seen yet.")


def _needed(game: Game, asking: Asking) -> Finding:
    side = _side_meant(game, asking)
    if game.winner:
        return Finding(f"{game.winner.capitalize()} has already won.", count=0 if side == game.winner else None)
    if side and side not in game.sides:
        return _not_playing(side)
    short = {each: max(0, game.target - game.score[each]) for each in ([side] if side else game.sides)}
    text = " ".join(f"{each.capitalize()} needs {counted(count, 'more Sequence')}." for each, count in short.items())
    counts = set(short.values())
    count = counts.pop() if len(counts) == 1 else None
    return Finding(text or "No side has played yet.", count=count, spaces=_scored(game, side))


def _score(game: Game, asking: Asking) -> Finding:
    side = _side_meant(game, asking)
    if side and side not in game.sides:
        return _not_playing(side)
    scores = [f"{each} has {counted(count, 'Sequence')}" for each, count in game.score.items()]
    ending = f"{game.winner.capitalize()} has won." if game.winner else f"It takes {game.target} to win."
    text = listed(scores or ["nobody has a Sequence"])
    holds = bool(game.score[side] if side else game.sequences)
    return Finding(
        f"{text[0].upper()}{text[1:]}. {ending}", holds, game.score[side] if side else None, _scored(game, side)
    )


def _winner(game: Game, asking: Asking) -> Finding:
    side, score = _side_meant(game, asking), _score(game, asking)
    if game.winner and side is None and _OURS.intersection(asking.wording.words):
        return Finding(score.text, spaces=score.spaces)
    return Finding(score.text, game.winner is not None and side in (None, game.winner), spaces=score.spaces)


def _scored(game: Game, side: Colour | None) -> tuple[Space, ...]:
    sequences = (sequence for sequence in game.sequences if side in (None, sequence.colour))
    return tuple(dict.fromkeys(space for sequence in sequences for space in sequence.spaces))


def _advice(game: Game, asking: Asking) -> Finding:
    if not asking.teaching:
        return Finding("The sheet forbids coaching, so advice on where to play is given only in teaching mode.")
    threats = [threat for side in game.sides for threat in game.threats(side)]
    if not threats:
        return Finding("Nobody is one chip from a Sequence. A line through a corner needs only four chips.")
    sentences = (
        f"{threat.colour.capitalize()} would {'win' if threat.wins else 'make a Sequence'} on {threat.space.name}."
        for threat in sorted(threats, key=lambda threat: not threat.wins)
    )
    return Finding(" ".join(dict.fromkeys(sentences)), spaces=tuple(dict.fromkeys(threat.space for threat in threats)))


#: By the claim's name in assets/rules/claims.toml.
LOOKS: Mapping[str, Callable[[Game, Asking], Finding]] = {
    "table_where": _where,
    "table_dead": _dead,
    "table_dead_list": _dead_list,
    "table_take": _take,
    "table_locked": _locked,
    "table_chips": _chips_down,
    "table_line": judge_line,
    "table_corner": _corner,
    "table_turn": _turn,
    "table_last_move": _last_move,
    "table_needed": _needed,
    "table_score": _score,
    "table_winner": _winner,
    "table_advice": _advice,
}
