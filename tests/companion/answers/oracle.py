"""A second opinion on answers, from the moves and the scorer alone. It shares no code with the evaluators."""

import operator
import re
from collections import namedtuple
from functools import cache

import numpy as np

from companion.game import CARDS, FIVES, HAND_SIZES, SPACES, Game, Pass, Place, Remove, Space
from tests.companion.answers.tables import AREAS, NAMES

Turn = namedtuple("Turn", "name side space victim made jumped")
Line = namedtuple("Line", "side spaces chips")
CORNERS = {space for space in SPACES if not space.card}
BOUNDS = {"at least": operator.ge, "at most": operator.le, "more than": operator.gt, "fewer than": operator.lt}
#: Rows and columns of the drawn board.
_ALL, _LOW, _HIGH = slice(None), slice(5), slice(5, None)
_PARTS = {
    "at the top left": [(_LOW, _LOW)],
    "at the top right": [(_LOW, _HIGH)],
    "at the bottom left": [(_HIGH, _LOW)],
    "at the bottom right": [(_HIGH, _HIGH)],
    "in the top row": [0],
    "in the bottom row": [9],
    "in the left column": [(_ALL, 0)],
    "in the right column": [(_ALL, 9)],
    "in row 3": [2],
    "in column 3": [(_ALL, 2)],
    "at the top": [_LOW],
    "at the bottom": [_HIGH],
    "on the left": [(_ALL, _LOW)],
    "on the right": [(_ALL, _HIGH)],
    "in the middle": [(slice(2, 8), slice(2, 8))],
    "on the edge": [0, 9, (_ALL, 0), (_ALL, 9)],
    "next to a corner": [np.ix_([0, 1, 8, 9], [0, 1, 8, 9])],
    None: [_ALL],
}


@cache
def _rays():
    grid = np.arange(100).reshape(10, 10)
    slants = [each.diagonal(offset) for each in (grid, grid[::-1]) for offset in range(-9, 10)]
    return [sorted(SPACES[at] for at in ray) for ray in (*grid, *grid.T, *slants)]


class Facts:
    def __init__(self, table):
        self.table, self.game, self.sides = table, table.game, table.game.sides
        self.names = table.names
        self.side_of = {seat.name: seat.side for seat in table.seats} | {side: side for side in self.sides}
        self.drawn = np.rot90(np.arange(100).reshape(10, 10), -table.quarter_turns)
        self.chips, self.turns, replay = {}, [], Game(self.sides)
        for move, seat in zip(self.game.moves, table.movers, strict=True):
            space, jumped = None if isinstance(move, Pass) else move.space, replay.turn not in (None, move.colour)
            victim = self.chips.pop(space) if isinstance(move, Remove) else None
            self.chips |= {space: move.colour} if isinstance(move, Place) else {}
            self.turns.append(Turn(self.names[seat], move.colour, space, victim, replay.push(move), jumped))
        self.score, self.winner, self.locked = replay.score, replay.winner, replay.locked
        self.target = 4 - len(self.sides)

    def area(self, name):
        spaces = {SPACES[at] for part in _PARTS[name] for at in self.drawn[part].flat}
        return spaces - CORNERS if name == "next to a corner" else spaces

    def place(self, name):
        """The spaces of "7 of hearts", "7 of hearts at D6" or "corner"."""
        card, _, code = (name or "").partition(" at ")
        return {Space.parse(code)} if code else {it for it in SPACES if not name or it.name.endswith(f" {card}")}

    def held(self, side=None, place=None, area=None):
        within = self.place(place) & self.area(area)
        return {space for space, owner in self.chips.items() if side in (None, owner) and space in within}

    def open(self, place=None, area=None):
        return self.place(place) & self.area(area) - CORNERS - self.chips.keys()

    def lies(self, spaces, way, area):
        rows, columns = (set(each) for each in np.nonzero(np.isin(self.drawn, [10 * r + c for r, c in spaces])))
        runs = {(True, False): "vertical", (False, True): "horizontal", (True, True): "diagonal"}
        inside = len(self.area(area) & set(spaces))
        enough = inside if area == "next to a corner" else inside > len(spaces) / 2
        return bool(enough) and way in (None, runs.get((len(rows) > 1, len(columns) > 1)))

    def sequences(self, side=None, way=None, area=None):
        return [it for it in self.game.sequences if side in (None, it.colour) and self.lies(it.spaces, way, area)]

    def corners(self, side=None, area=None):
        return {it.corner for it in self.sequences(side)} & self.area(area)

    def shared(self, side):
        return {
            at
            for one in self.sequences(side)
            for at in one.spaces
            if sum(at in it.spaces for it in self.sequences(side)) > 1
        }

    def dead(self):
        return [card.name for card in CARDS if card.spaces and not self.open(card.name)]

    def by(self, who=None, place=None, area=None):
        within = self.place(place) & self.area(area)
        return [
            it for it in self.turns if who in (None, it.name, it.side) and (it.space in within or not (place or area))
        ]

    def lines(self, side):
        """Each stretch of a row, column or diagonal that can't be made longer, with one gap at most."""
        for ray in _rays():
            marks = "".join("x" if space in CORNERS or self.chips.get(space) == side else "." for space in ray)
            for pattern in (r"(?<!x)(?=(x+))", r"(?<!x)(?=(x+\.x+))"):
                for found in re.finditer(pattern, marks):
                    spaces = ray[found.start(1) : found.end(1)]
                    yield Line(side, spaces, [space for space in spaces if self.chips.get(space) == side])

    def named_lines(self, side, count, one, other):
        ends = ({line.spaces[0].name, line.spaces[-1].name} for line in self.lines(side))
        wanted = {next(iter(self.place(end))).name for end in (one, other)}
        return [it for it, end in zip(self.lines(side), ends, strict=True) if end == wanted and len(it.chips) == count]

    def gaps(self, line):
        return set(line.spaces) - set(line.chips) - CORNERS

    def scored(self, line):
        return [it for it in self.sequences(line.side) if set(it.spaces) <= set(line.spaces)]

    def longest(self, side, way=None, area=None):
        unbroken = (line for line in self.lines(side) if line.chips and not self.gaps(line))
        return max((len(line.spaces) for line in unbroken if self.lies(line.spaces, way, area)), default=0)

    def gain(self, side, place):
        return max((len(self.game.copy().push(Place(side, space))) for space in self.open(place)), default=0)

    def short(self, side, area=None, to_win=False):
        """By the sheet: a new five may have one space of each earlier Sequence."""
        fives = [
            set(five)
            for five in FIVES
            if all(self.chips.get(space, side) == side for space in five) and self.lies(five, None, area)
        ]
        # The five that count in a longer run may shift to make room.
        runs = [run.fives for run in self.game.open_runs if self.chips[run.fives[0][2]] == side]
        made = runs or [[it.spaces] for it in self.sequences(side)]
        fives = [it for it in fives if all(any(len(it & set(old)) <= 1 for old in each) for each in made)]
        if to_win and self.target - self.score[side] == 2:
            fives = [one | other for one in fives for other in fives if len(one & other) <= 1]
        return min(filter(None, (len(five - CORNERS - self.chips.keys()) for five in fives)), default=None)

    def incidents(self, kind, who):
        recorded = self.table.fouls if kind.startswith("foul") else self.table.penalties
        return sum(who in (None, it.culprits[0].side, self.table.name(it.culprits[0])) for it in recorded)

    def after(self, name):
        return self.names[(self.names.index(name) + 1) % len(self.names)]

    def team(self, side):
        return [name for name in self.names if self.side_of[name] == side]

    @property
    def due(self):
        return None if self.winner else self.after(self.turns[-1].name)

    @property
    def dealer(self):
        return self.names[self.names.index(self.turns[0].name) - 1]


def _did(turn, name, victim=None, place=None, n=None):
    space = turn.space.name if turn.space else None
    return (turn.name, turn.victim, space) == (name, victim, place and f"the {place}") and n in (None, len(turn.made))


def _line(test):
    return lambda f, side, n, place, other, **more: any(
        test(f, it, **more) for it in f.named_lines(side, n, place, other)
    )


def _chip(test):
    return lambda f, side, place, **more: any(test(f, space, **more) for space in f.held(side, place))


def _listed(text):
    return sorted(re.split(", then |, | and ", text))


def _setups(players):
    return {f"{sides} teams of {players // sides}" for sides in (2, 3) if players in HAND_SIZES and not players % sides}


def _in_run(length):
    return (length >= 5) + (length >= 9)


_CARD = r"(?:\w+ of (?:spades|hearts|diamonds|clubs)|corner)(?: at [A-J]\d+)?"
_SIDE, _NAME = "[Bb]lue|[Gg]reen|[Rr]ed", "|".join(NAMES)
_PIECES = {
    "side": f"(?P<side>{_SIDE})",
    "victim": f"(?P<victim>{_SIDE})",
    "name": f"(?P<name>{_NAME})",
    "next": f"(?P<other>{_NAME})",
    "who": f"(?:The players|(?P<who>{_SIDE}|{_NAME}))",
    "place": f"the (?P<place>{_CARD})",
    "other": f"the (?P<other>{_CARD})",
    "area": f"(?: (?P<area>{'|'.join(AREAS)}))?",
    "way": "(?:(?P<way>diagonal|horizontal|vertical) )?",
    "has": "(?:has|had)",
    "is": "(?:is|was)",
    "have": "(?:has |have )?",
    "list": "(?P<items>.+)",
    **{name: rf"(?P<{name}>\d+|no)" for name in "nmk"},
}
_PIECES["line"] = "{side}'s line of {n} from {place} to {other}".format_map(_PIECES)
_PIECES["chip"] = "{side}'s chip on {place}".format_map(_PIECES)
_PIECES["did"] = "{name} (?:(?:put a chip on|took {victim}'s chip off) {place}|skipped a turn)".format_map(_PIECES)
_MADE = "(?:, which completed {n} Sequences?)?"

#: Every kind of sentence that an answer may hold besides its ruling, with what makes it true.
CLAIMS = {
    "{name} play(?:s|ed) {side}": lambda f, name, side: f.side_of[name] == side,
    "The (?:final )?score {is} {list}": lambda f, items: items == ", ".join(f"{s} {n}" for s, n in f.score.items()),
    "{side} {is} ahead": lambda f, side: all(f.score[side] > n for other, n in f.score.items() if other != side),
    "{list} are level": lambda f, items: {f.score[it] for it in _listed(items.lower())} == {max(f.score.values())},
    "{side} won the game(?:, so (?:it is nobody's turn|no more chips are played|no chip can go there))?": (
        lambda f, side: f.winner == side
    ),
    "The game is still going, and nobody has won": lambda f: not f.winner,
    "The game is over, so .* taken": lambda f: f.winner,
    "{side} need(?:s|ed) {n} more Sequences? to win": lambda f, side, n: f.score[side] + n == f.target,
    "{side} has enough Sequences to win": lambda f, side: f.score[side] >= f.target,
    "{side} has won {n} games? tonight": lambda f, side, n: f.table.wins[side] == n,
    "{side} {has} {n} {way}Sequences?{area}": lambda f, n, **it: len(f.sequences(**it)) == n,
    "{side}'s Sequence runs from {place} to {other}": lambda f, side, place, other: any(
        f.place(place) & {min(it.spaces), max(it.spaces)} and f.place(other) & {min(it.spaces), max(it.spaces)}
        for it in f.sequences(side)
    ),
    "{side} {has} {n} corners?{area} in a Sequence": lambda f, n, **it: len(f.corners(**it)) == n,
    "There {is} no Sequence through a corner{area}": lambda f, area: not f.corners(area=area),
    "{side}'s Sequences share {place}": lambda f, side, place: f.shared(side) & f.place(place),
    "{side} {has} no space in two Sequences": lambda f, side: not f.shared(side),
    "{side} {has} {n} chips?(?: on the board| on {place}|{area})": lambda f, n, **it: len(f.held(**it)) == n,
    "There (?:are|were) {n} in all(?: on the board| on {place}|{area})": lambda f, n, **it: len(f.held(**it)) == n,
    "There {is} no (?:{side} )?chip(?: on {place})?{area}": lambda f, **it: not f.held(**it),
    "With a full set, {side} {has} {n} chips? off the board": (
        lambda f, side, n: len(f.held(side)) + n == (35 if side == "red" else 50)
    ),
    "(?:The board|{place}) {has} {n} open spaces?{area}": lambda f, n, **it: len(f.open(**it)) == n,
    "{place} has no open space, so no chip can go there": lambda f, place: not f.open(place),
    "{place} {has} both its spaces open": lambda f, place: len(f.open(place)) == 2,
    "{place} {has} one open space, and a {side} chip on the other": (
        lambda f, side, place: len(f.open(place)) == len(f.held(side, place)) == 1
    ),
    "{place} {is} dead, with both its spaces covered": lambda f, place: place in f.dead(),
    "Whoever holds it may swap it on their turn": lambda f: not f.winner,
    "The board {has} {n} dead cards?(?:: the {list})?": (
        lambda f, n, items: len(f.dead()) == n and (not items or _listed(items) == sorted(f.dead()))
    ),
    "{side} {has} {n} chips locked(?: now)?(?:, on {list})?": lambda f, side, n, items: (
        len(locked := f.held(side) & f.locked) == n
        and (not items or _listed(items) == sorted(it.name for it in locked))
    ),
    "There {is} no locked (?:{side} )?chip(?: now)?": lambda f, side: not f.held(side) & f.locked,
    "{side} has {n} chips? that an opponent's one-eyed Jack can take": (
        lambda f, side, n: len(f.held(side) - f.locked) == n and not f.winner
    ),
    "{chip} {is} locked in a Sequence(?:: .* cannot take it)?": _chip(lambda f, space: space in f.locked),
    "{chip} {is} (?:in no Sequence, and so not locked|not locked, since .* instead)(?:: (?:an opponent|{victim})'s one-eyed Jack can take it)?": _chip(  # noqa: E501
        lambda f, space, victim: space not in f.locked and f.chips[space] != victim
    ),
    "{chip} {is} in a longer run, .*": _chip(lambda f, space: any(space in run.spaces for run in f.game.open_runs)),
    "A one-eyed Jack takes only an opponent's chip(?:, and that is {chip})?": lambda f, **it: f.held(**it),
    "{name} placed {chip}": _chip(lambda f, space, name: [it.name for it in f.turns if it.space == space][-1] == name),
    "{line} ma(?:kes|de) {m} Sequences?(?:, since the corner counts as a chip)?": _line(
        lambda f, line, m: len(f.scored(line)) == m
    ),
    "{line} (?:{is} already a Sequence|{has} a completed Sequence in it, .*)": _line(lambda f, line: f.scored(line)),
    "{line} {is} not a Sequence: that takes five, and it {has} {m}": _line(lambda f, it, m: len(it.spaces) == m < 5),
    "{line} {is} not a Sequence: it {has} a gap": _line(lambda f, line: f.gaps(line) and not f.scored(line)),
    "{line} {has} a gap(?: on .*)?": _line(lambda f, line: f.gaps(line)),
    "{line} {has} no gap": _line(lambda f, line: not f.gaps(line)),
    "{line} is not a Sequence, so an opponent's one-eyed Jack can take a chip from it": _line(
        lambda f, line: not f.scored(line) and set(line.chips) - f.locked and not f.winner
    ),
    "{line} can't be broken, since the game is over": _line(lambda f, _: f.winner),
    "Each chip of {line} is locked in another Sequence": _line(lambda f, line: f.locked.issuperset(line.chips)),
    "{line} can't be broken by its own side, .*": _line(lambda *_: True),
    "{line} {has} (?P<blocked>no )?room to become a Sequence on open spaces": _line(
        lambda f, line, blocked: (
            bool(blocked)
            != any(
                len(set(five) & set(line.chips)) >= min(4, len(line.chips))
                and not set(five) & f.held() - f.held(line.side)
                for five in FIVES
            )
        )
    ),
    "(?:There {is}|{side} {has}) no {way}line of (?:two or more|{n})(?: through {place})?{area}": (
        lambda f, side, way, n, place, area: (
            not any(
                len(line.chips) > 1
                and n in (None, len(line.chips), len(line.spaces) - len(f.gaps(line)))
                and f.place(place) & set(line.spaces)
                and f.lies(line.chips, way, area)
                for each in ([side] if side else f.sides)
                for line in f.lines(each)
            )
        )
    ),
    "{side}'s longest {way}line{area} {is} {n} in a row(?:, counting a corner)?": lambda f, n, **it: (
        f.longest(**it) == n
    ),
    "{side} {has} no {way}line{area}": lambda f, **it: not f.longest(**it),
    "{side} is {n} chips? from (?:a Sequence{area}|(?P<to_win>winning))": lambda f, n, **it: f.short(**it) == n,
    "{side} has no room for (?:a Sequence{area}|(?P<to_win>winning)) on open spaces": lambda f, **it: not f.short(**it),
    "A {side} chip on {place} would make {n} Sequences?(?P<wins> and win the game)?(?:, .*)?": (
        lambda f, side, place, n, wins: f.gain(side, place) == n and bool(wins) == (f.score[side] + n >= f.target)
    ),
    "{side} would (?:win|make a Sequence) on {place}": lambda f, side, place: f.gain(side, place) and f.table.teaching,
    "Nobody is one chip from a Sequence": lambda f: f.winner or all(f.short(side) != 1 for side in f.sides),
    "It is {name}'s turn, for {side}": lambda f, name, side: (name, side) == (f.due, f.side_of[name]),
    "{next} plays after {name}": lambda f, name, other: f.after(name) == other,
    "{name} plays before {next}": lambda f, name, other: f.after(name) == other,
    "Play goes clockwise: {list}": lambda f, items: items.split(", then ") == f.names,
    "{name} starts the game, so the dealer is {next}": lambda f, name, other: (
        (name, other) == (f.turns[0].name, f.dealer)
    ),
    "{side} {has} {n} players?: {list}": lambda f, side, n, items: _listed(items) == sorted(f.team(side))[:n],
    "This game {has} {n} sides: {list}": lambda f, n, items: _listed(items) == sorted(f.sides)[:n],
    "{name} should hold {n} cards": lambda f, name, n: HAND_SIZES[len(f.names)] == n and name in f.names,
    "{did}": lambda f, **it: any(_did(turn, **it) for turn in f.turns),
    "In the first move, {did}": lambda f, **it: _did(f.turns[0], **it),
    "In the (?:last move|latest move(?: by {who})?), {did}" + _MADE: lambda f, who, **it: _did(f.by(who)[-1], **it),
    "In the winning move, {did}" + _MADE: lambda f, **it: f.winner and _did(f.turns[-1], **it),
    "I have seen no winning move": lambda f: not f.winner,
    "I have seen no latest move by {who}": lambda f, who: not f.by(who),
    "The first Sequence was {side}'s, when {did}": lambda f, side, **it: (
        _did(first := next(turn for turn in f.turns if turn.made), **it) and first.side == side
    ),
    "{name} completed {side}'s Sequence from .*, with a chip on {place}": lambda f, name, side, place: any(
        turn.made and turn.side == side for turn in f.by(name, place)
    ),
    "Nobody has (?:made|completed) a (?:{side} )?Sequence(?: yet)?{area}": lambda f, side, area: (
        not any(f.lies(it.spaces, None, area) for turn in f.by(side) for it in turn.made)
    ),
    "{who} {have}played {n} turns?": lambda f, who, n: len(f.by(who)) == n,
    "{who} {have}placed {n} chips?(?: on {place})?{area}": (
        lambda f, n, **it: sum(bool(turn.space and not turn.victim) for turn in f.by(**it)) == n
    ),
    "{who} {have}(?:removed|played) {n} (?:(?:{victim} )?chip|one-eyed Jack)s?(?: on {place})?": (
        lambda f, n, victim, **it: sum(bool(turn.victim) and victim in (None, turn.victim) for turn in f.by(**it)) == n
    ),
    "{who} {have}made {n} moves? out of turn": lambda f, who, n: sum(turn.jumped for turn in f.by(who)) == n,
    "I have seen {n} (?:of the 4 one-eyed Jacks played|removals, but .*)": (
        lambda f, n: sum(bool(turn.victim) for turn in f.turns) == n
    ),
    "That leaves {n}, unless .*": lambda f, n: sum(bool(turn.victim) for turn in f.turns) == 4 - n,
    "I have recorded {n} (?P<kind>foul|penalt)(?:y|s|ies)?(?: for {who})? in this game": (
        lambda f, n, **it: f.incidents(**it) == n
    ),
    "{n} players can make {list}": lambda _, n, items: set(items.split(" or ")) <= _setups(n),
    "With {n} players, everyone plays alone": lambda _, n: n in (2, 3),
    "With {n} players, everyone is dealt {m} cards": lambda _, n, m: HAND_SIZES[n] == m,
    "{n} players get {m} cards each, and {k} players get {list}": (
        lambda _, n, m, k, items: (HAND_SIZES[n], HAND_SIZES[k]) == (m, int(items))
    ),
    "(?:{n} players can't form two or three equal sides|Sequence is for 2 to 12 players, not {m})": (
        lambda _, n, m: (m if n is None else n) not in HAND_SIZES
    ),
    "That takes {n} cards, and leaves {m}": lambda _, n, m: n + m == 104,
    "{n} less {m} leaves {k}": lambda _, n, m, k: n - m == k,
    "With {n} sides, it takes {m} Sequences? to win": lambda _, n, m: {2: 2, 3: 1}[n] == m,
    "{n} in a row(?P<corner> and a corner)? make {m} Sequences?": lambda _, n, corner, m: (
        _in_run(n + bool(corner)) == m
    ),
    "A Sequence with {n} more at one end(?: and {m} at the other)? is {k} Sequences?": (
        lambda _, n, m, k: k == 1 + (max(n, m or 0) >= 4)
    ),
}
#: These ask something back, repeat the sheet, or give the verdict's own number, which test_sums.py checks.
NO_CLAIM = re.compile(
    r"Which \w+\?|Tap .*|Something was amiss.|The camera can't tell .*|I have seen no such chip .*"
    r"|It depends on the teams.|A line through a corner needs only four chips.|A side can't block itself."
    r"|An ace is high.|Twelve players is the most."
    r"|There are two \w+ or three, and no other number.|Every team must have the same number of players."
    r"|The rules don't say how to settle a tie.|The \w+ deals, since .*|Play with \d+ while one sits out, .*"
    r"|Deal \d cards each.|Of \d+, that leaves .*|That is \d more.|That makes \d+ (?:in all|between you)."
    r"|Agree on it at the table.|The nearest rule:|Each card but the Jacks is on the board twice.|Name one, .*"
)
_COMPILED = [(re.compile(rf"{pattern.format_map(_PIECES)}\."), test) for pattern, test in CLAIMS.items()]


def is_true(sentence, facts):
    """False too for a sentence of no known kind, so that a new one can't go unchecked."""
    for pattern, test in _COMPILED:
        if found := pattern.fullmatch(sentence) or pattern.fullmatch(sentence[0].lower() + sentence[1:]):
            return bool(test(facts, **{key: _value(key, text) for key, text in found.groupdict().items()}))
    return bool(NO_CLAIM.fullmatch(sentence))


def _value(key, text):
    if text and key in ("n", "m", "k"):
        return 0 if text == "no" else int(text)
    return text.lower() if text and re.fullmatch(_SIDE, text) else text


def due(query, f):
    """Whether the query holds, or its number. None where it may be about several chips."""
    who, whom = (party and f.table.name(party) for party in (query.who, query.whom))
    side, rival = f.side_of.get(who), f.side_of.get(whom)
    sides, rivals = [side] if side else f.sides, [rival] if rival else f.sides
    place = query.place and (f"x at {query.place}" if isinstance(query.place, Space) else query.place.name)
    area, last, counting = query.area, f.turns[-1], query.stance == "count"
    meant = f.held(rival, place, area)
    chip = next(iter(meant)) if len(meant) == 1 else None
    removals = [turn for turn in f.by(who, place) if turn.victim in rivals]

    def number(count, otherwise=lambda count: count > 0):
        if counting:
            return count
        return otherwise(count) if query.count is None else BOUNDS.get(query.bound, operator.eq)(count, query.count)

    def each(values, total=sum, **how):
        values = [value for value in values if value is not None]
        return (total(values) if values else None) if counting else any(number(value, **how) for value in values)

    def others(own):
        return [other for other in rivals if other != own] or [own]

    def margins(counts):
        return [counts[own] - max(counts[other] for other in others(own)) for own in sides]

    def is_one(count):
        return count == 1

    down = {it: len(f.held(it)) for it in f.sides}
    playing = not f.winner
    return {
        "sequences": lambda: each(len(f.sequences(it, query.way, area)) for it in sides),
        "score_of": lambda: number(f.score[side]),
        "sequence_total": lambda: number(sum(f.score.values())),
        "all_scored": lambda: 0 not in f.score.values(),
        "score": lambda: any((f.score[a], f.score[b]) == (query.count, query.versus) for a in sides for b in others(a)),
        "ahead": lambda: number(max(0, *margins(f.score))),
        "behind": lambda: number(max(0, -min(margins(f.score)))),
        "level": lambda: set(margins(f.score)) == {0},
        "won": lambda: f.winner in sides and f.winner != rival,
        "lost": lambda: f.winner in rivals and f.winner != side,
        "over": lambda: not playing,
        "needed": lambda: number(max(0, f.target - f.score[side]), is_one),
        "short": lambda: playing and each((f.short(it, area) for it in sides), min, otherwise=is_one),
        "short_of_win": lambda: playing and each((f.short(it, to_win=True) for it in sides), min, otherwise=is_one),
        "longest": lambda: each((f.longest(it, query.way, area) for it in sides), max),
        "corner_used": lambda: number(len(f.corners(side, area))),
        "overlap": lambda: number(sum(len(f.shared(it)) for it in sides)),
        "dead": lambda: query.card.name in f.dead(),
        "open_spaces": lambda: number(len(f.open(place, area))),
        "dead_list": lambda: number(len(f.dead())),
        "chips": lambda: number(len(f.held(side, place, area))),
        "more_chips": lambda: number(max(0, *margins(down))),
        "fewer_chips": lambda: all(down[side] < down[other] for other in others(side)),
        "same_chips": lambda: len({down[it] for it in (*sides, *rivals)}) == 1,
        "supply": lambda: (35 if side == "red" else 50) - down[side],
        "take": lambda: chip and playing and chip not in f.locked and f.chips[chip] != side,
        "locked": lambda: chip and chip in f.locked,
        "in_sequence": lambda: chip and any(chip in it.spaces for it in f.sequences()),
        "placed_by": lambda: chip and [it for it in f.turns if it.space == chip][-1] in f.by(who),
        "locked_list": lambda: number(len(f.held(rival) & f.locked)),
        "takeable": lambda: number(playing * sum(f.chips[it] != side for it in f.held(rival) - f.locked)),
        "would_score": lambda: each((f.gain(it, place) for it in sides), max) if playing and f.open(place) else 0,
        "would_win": lambda: playing and any(f.score[it] + f.gain(it, place) >= f.target for it in sides),
        "would_block": lambda: playing and any(f.gain(it, place) for it in rivals if it != side),
        "to_play": lambda: playing and who in (f.due, f.side_of[f.due]),
        "after": lambda: any(
            whom in (it, f.side_of[it]) and who in (f.after(it), f.side_of[f.after(it)]) for it in f.names
        ),
        "before": lambda: any(
            who in (it, f.side_of[it]) and whom in (f.after(it), f.side_of[f.after(it)]) for it in f.names
        ),
        "last_move": lambda: any(turn is last for turn in f.by(who, place, area)),
        "last_of": lambda: any(turn is f.by(who)[-1] for turn in f.by(who, place)),
        "just_removed": lambda: any(turn is last for turn in removals),
        "just_scored": lambda: any(turn.made for turn in f.by(who)[-1:]),
        "first_move": lambda: any(turn is f.turns[0] for turn in f.by(who, place)),
        "winning_move": lambda: not playing and any(turn is last for turn in f.by(who, place)),
        "dealt_by": lambda: who in (f.dealer, f.side_of[f.dealer]),
        "move_count": lambda: number(len(f.by(who))),
        "chips_placed": lambda: sum(bool(turn.space and not turn.victim) for turn in f.by(who)),
        "removals": lambda: number(len(removals)),
        "jacks_played": lambda: bool(removals),
        "removers_left": lambda: number(4 - len(removals)),
        "out_of_turns": lambda: number(sum(turn.jumped for turn in f.by(who))),
        "completed_by": lambda: number(
            sum(it.colour in rivals and f.lies(it.spaces, None, area) for turn in f.by(who, place) for it in turn.made)
        ),
        "first_sequence": lambda: [turn.side for turn in f.turns if turn.made][:1] == [side],
        "fouls": lambda: number(f.incidents("fouls", side)),
        "penalties": lambda: number(f.incidents("penalties", who)),
        "wins": lambda: each(f.table.wins[it] for it in sides),
        "side_of": lambda: side == rival,
        "partners": lambda: side == rival,
        "hand_of": lambda: number(HAND_SIZES[len(f.names)]),
        "head_count": lambda: number(sum(len(f.team(it)) for it in sides)),
        "side_count": lambda: number(len(f.sides)),
        "in_play": lambda: side in f.sides,
    }.get(query.name, lambda: None)()
