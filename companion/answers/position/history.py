"""What has happened: moves, Jacks, completed Sequences, fouls and penalties."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from companion.answers.position.chips import about_a_chip, chip_name
from companion.answers.position.inquiry import Inquiry, any_of, evaluates, is_them, some, told
from companion.answers.query import Finding, place_name
from companion.answers.situation import Subject
from companion.game import Colour, Place, Remove, Sequence, Space, counted, describe_five

ONE_EYED_JACKS = 4
#: Events that an answer tells one by one.
MOST_TOLD = 3
_UNSEEN = "I didn't see the start of this game."


class Played(NamedTuple):
    """One turn, with what it did."""

    by: Subject
    space: Space | None
    #: The side whose chip it removed.
    victim: Colour | None
    completed: tuple[Sequence, ...]
    #: The side whose turn it was, if it was another's.
    jumped: Colour | None
    text: str

    @property
    def is_placing(self) -> bool:
        return self.space is not None and self.victim is None


def _turns(it: Inquiry) -> list[Played]:
    turns, game = [], it.game.at(0)
    for move, by in zip(it.game.moves, it.table.made_by, strict=True):
        space = move.space if isinstance(move, Place | Remove) else None
        victim = game.chips[move.space] if isinstance(move, Remove) else None
        due, completed = game.turn, game.push(move)
        if by:
            did = f"took {victim}'s chip off" if victim else "put a chip on"
            text = f"{it.table.name(by)} " + (f"{did} {space.name}" if space else "skipped a turn")
            turns.append(Played(by, space, victim, completed, None if due == by.side else due, text))
    return turns


def _matches(it: Inquiry, turn: Played) -> bool | None:
    """Whether a turn is the one that the query describes."""
    query = it.query
    placed = not (query.place or query.area) or (
        turn.space in it.area and (not query.place or turn.space in query.spaces)
    )
    return placed and is_them(turn.by, query.who)


def _one_turn(it: Inquiry, turn: Played | None, which: str, holds: bool = True) -> Finding:
    if turn is None:
        return Finding(f"I have seen no {which}.", None if it.game.start else False)
    made = f", which completed {counted(len(turn.completed), 'Sequence')}" * bool(turn.completed)
    spaces = [turn.space] if turn.space else []
    return Finding(f"In the {which}, {turn.text}{made}.", holds and _matches(it, turn), spaces=spaces)


def _many_turns(it: Inquiry, turns: Iterable[Played], did: str, noun: str, after: str = "") -> Finding:
    """Counts those that the query describes. A game joined late may have had more."""
    query, matched = it.query, [(turn, _matches(it, turn)) for turn in turns]
    found = [turn for turn, fits in matched if fits is not False]
    certain = all(fits is not None for _, fits in matched)
    who = query.who if certain or not query.who else Subject(query.who.side)
    have = "" if it.game.winner else "has " if who else "have "
    place = (f" on the {place_name(query.place)}" if query.place else "") + it.where
    text = told([f"{it.table.name(who) if who else 'the players'} {have}{did} {some(len(found), noun)}{after}{place}"])
    if len(found) <= MOST_TOLD:
        text = f"{text} {told(turn.text for turn in found)}".strip()
    spaces = [turn.space for turn in found if turn.space]
    if it.game.start:
        seen_enough = certain and query.count is None and bool(found)
        return Finding(f"{_UNSEEN} Since then: {text}", True if seen_enough else None, spaces=spaces)
    return Finding(text, query.admits(len(found)), len(found), spaces) if certain else Finding(text, spaces=spaces)


@evaluates("last_move", "just_removed")
def last_move(it: Inquiry) -> Finding:
    last = next(reversed(_turns(it)), None)
    removed = last is not None and last.victim in it.sides(it.query.whom)
    return _one_turn(it, last, "last move", removed or it.query.name == "last_move")


@evaluates("last_of", "just_scored")
def last_of(it: Inquiry) -> Finding:
    who = it.query.who
    last = next((turn for turn in reversed(_turns(it)) if is_them(turn.by, who) is not False), None)
    unsure = last is not None and is_them(last.by, who) is None
    whose = last.by if last and unsure else who
    which = f"latest move by {it.table.name(whose)}" if whose else "latest move"
    finding = _one_turn(it, last, which, bool(last and last.completed) or it.query.name == "last_of")
    return replace(finding, holds=None) if unsure else finding


@evaluates("first_move")
def first_move(it: Inquiry) -> Finding:
    return Finding(_UNSEEN) if it.game.start else _one_turn(it, next(iter(_turns(it)), None), "first move")


@evaluates("winning_move")
def winning_move(it: Inquiry) -> Finding:
    return _one_turn(it, next(reversed(_turns(it)), None) if it.game.winner else None, "winning move")


@evaluates("first_sequence")
def first_sequence(it: Inquiry) -> Finding:
    if it.game.at(0).sequences:
        return Finding(_UNSEEN)
    first = next((turn for turn in _turns(it) if turn.completed), None)
    if first is None:
        return Finding("Nobody has made a Sequence yet.", False)
    text = f"The first Sequence was {first.by.side}'s, when {first.text}."
    return Finding(text, first.by.side in it.sides(it.query.who), spaces=first.completed[0].spaces)


@evaluates("completed_by")
def completed_by(it: Inquiry) -> Finding:
    query = it.query
    made = [
        (turn, each)
        for turn in _turns(it)
        for each in turn.completed
        if each.colour in it.sides(query.whom) and it.fits(each.spaces)
    ]
    text = told(
        f"{it.table.name(turn.by)} completed {each.colour}'s Sequence {describe_five(each.spaces)}, with a chip on "
        f"{turn.space.name}"
        for turn, each in made
        if turn.space
    )
    truths = [(not query.place or turn.space in query.spaces) and is_them(turn.by, query.who) for turn, _ in made]
    if it.game.at(0).sequences:
        text, truths = f"{_UNSEEN} {text}".strip(), [*truths, None]
    whose = f" {query.whom.side}" if query.whom else ""
    count = None if None in truths else truths.count(True)
    spaces = [space for _, each in made for space in each.spaces]
    return Finding(text or f"Nobody has completed a{whose} Sequence{it.where}.", any_of(truths), count, spaces)


@evaluates("move_count")
def move_count(it: Inquiry) -> Finding:
    return _many_turns(it, _turns(it), "played", "turn")


@evaluates("chips_placed")
def chips_placed(it: Inquiry) -> Finding:
    return _many_turns(it, (turn for turn in _turns(it) if turn.is_placing), "placed", "chip")


@evaluates("placed_by")
def placed_by(it: Inquiry) -> Finding:
    placers = {turn.space: turn.by for turn in _turns(it) if turn.is_placing}

    def test(space: Space) -> tuple[bool | None, str]:
        by = placers.get(space) or it.table.alone(it.game.chips[space])
        text = f"{it.table.name(by)} placed {chip_name(it, space)}"
        return is_them(by, it.query.who), text if by.seat is not None else f"{by.side} placed the chip on {space.name}"

    if not it.query.whom and not it.game.chips.keys() & it.query.spaces and placers.keys() & it.query.spaces:
        return chips_placed(it)
    if (
        len(both := [space for space in it.query.spaces if space in it.game.chips.keys() & it.area]) > 1
        and not it.query.whom
    ):
        truths, clauses = zip(*map(test, both), strict=True)
        return Finding(told(clauses), any_of(truths), spaces=both)
    return about_a_chip(it, test)


@evaluates("removals")
def removals(it: Inquiry) -> Finding:
    whom = it.query.whom
    turns = (turn for turn in _turns(it) if turn.victim in it.sides(whom))
    return _many_turns(it, turns, "removed", f"{whom.side} chip" if whom else "chip")


@evaluates("jacks_played")
def jacks_played(it: Inquiry) -> Finding:
    seen = _many_turns(it, (turn for turn in _turns(it) if turn.victim), "played", "one-eyed Jack")
    text = f"{seen.text} The camera can't tell a two-eyed Jack from any other card."
    return Finding(text, seen.holds or None, spaces=seen.spaces)


@evaluates("removers_left")
def removers_left(it: Inquiry) -> Finding:
    played = sum(turn.victim is not None for turn in _turns(it))
    text = f"I have seen {played} of the {ONE_EYED_JACKS} one-eyed Jacks played."
    if it.game.start or played > ONE_EYED_JACKS:
        return Finding(f"I have seen {counted(played, 'removal')}, but can't tell how many one-eyed Jacks are left.")
    left = ONE_EYED_JACKS - played
    return Finding(f"{text} That leaves {left}, unless the discards have been reshuffled.", left > 0, left)


@evaluates("out_of_turns")
def out_of_turns(it: Inquiry) -> Finding:
    return _many_turns(it, (turn for turn in _turns(it) if turn.jumped), "made", "move", " out of turn")


@evaluates("fouls", "penalties")
def incidents(it: Inquiry) -> Finding:
    is_foul, who = it.query.name == "fouls", it.query.who
    # A camera sees a foul's colour, and not whose hand it was.
    who = Subject(who.side) if who and is_foul else who
    if (recorded := it.table.fouls if is_foul else it.table.penalties) is None:
        return Finding(f"I know only this game's moves, and not its {it.query.name}.")
    found = [each.text for each in recorded if who is None or any(is_them(culprit, who) for culprit in each.culprits)]
    count = some(len(found), "foul" if is_foul else "penalty").replace("ys", "ies")
    text = f"I have recorded {count}{f' for {it.table.name(who)}' if who else ''} in this game."
    return Finding(" ".join([text, *found[-MOST_TOLD:]]), bool(found), len(found))
