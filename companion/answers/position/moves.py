"""Looks at the moves so far: the last, the first, and how many."""

from dataclasses import dataclass

from companion.answers.claims import Finding
from companion.answers.position.query import Form, Query, Spot, agreed
from companion.answers.position.spots import space_name
from companion.answers.position.tallies import COMPARISONS, weigh
from companion.answers.position.turns import called, is_among
from companion.answers.reply import listed, sentence
from companion.answers.situation import Person, Situation
from companion.game import Game, Pass, Pick, Place, Remove, counted


@dataclass(frozen=True)
class Played:
    """A move, who made it, and how many moves the game had after it."""

    move: Place | Remove | Pass
    by: Person
    number: int


def played(table: Situation, game: Game) -> list[Played]:
    moves = enumerate(zip(game.moves, table.seat_of_move, strict=True), 1)
    return [Played(move, Person(move.colour, seat), n) for n, (move, seat) in moves if not isinstance(move, Pick)]


def describe(table: Situation, entry: Played) -> str:
    match entry.move:
        case Place(space=space):
            return f"{called(table, entry.by)} put a chip on {space_name(space)}"
        case Remove(space=space):
            return f"{called(table, entry.by)} took the chip off {space_name(space)}"
    return f"{called(table, entry.by)} let the turn go by"


def _sequences_made(game: Game, entry: Played) -> int:
    return len(game.at(entry.number).sequences_since(game.at(entry.number - 1)))


@dataclass(frozen=True)
class _Detail:
    """What a question supposes of a move, apart from who made it."""

    spot: Spot | None = None
    removal: bool = False
    any_jack: bool = False
    scoring: bool = False
    passing: bool = False

    def fits(self, game: Game, entry: Played) -> bool | None:
        move = entry.move
        if self.passing or isinstance(move, Pass):
            return self.passing and isinstance(move, Pass)
        if (self.spot and move.space not in self.spot.spaces) or (self.scoring and not _sequences_made(game, entry)):
            return False
        if self.removal:
            return isinstance(move, Remove)
        # A chip put down with a two-eyed Jack looks like any other, and a removal plays no card of that space.
        return True if self.any_jack == isinstance(move, Remove) else None


def _detail(query: Query) -> _Detail:
    spot = query.spot("card", "space", "line", "area") if query.spots else None
    removal, scoring = query.take("take", "one_eyed"), query.take("sequence", "score")
    query.refuse(scoring and not query.has("made", "have", "done", "did"))
    # "Was blue's chip just taken?" names the side that lost it, not the one that moved.
    passive = query.has("was") and not query.says("last (?:move|turn|go)")
    query.refuse(removal and passive and query.parties and not query.parties[0].agent)
    return _Detail(spot, removal, query.take("jack"), scoring, query.take("passed"))


def last_move(query: Query) -> Finding:
    """Who went last? Did Tom just take a chip? Was the last chip on the 7 of hearts? Did it make a Sequence?"""
    table, game = query.table, query.game
    just, winning = query.take("just"), query.take("winning_move", when=game.winner)
    recalled = query.form is Form.OPEN and query.has("did") and query.has("play") and query.anchored
    query.require((query.take("last") or just or winning or recalled) and query.form is not Form.COUNT)
    query.require(query.has("did", "was", "have") or query.anchored or not query.parties)
    detail, of_a_move = _detail(query), winning or query.has("play", "turn", "chip", "who", "was", "covered")
    query.require(of_a_move or query.form is Form.OPEN or detail != _Detail(detail.spot))
    query.take("that", when=query.has("play", "chip", "turn") or detail.scoring)
    of_a_chip = query.has("chip") and not detail.removal and not (query.parties and query.has("play"))
    query.take("play", "turn", "chip", "covered", "made", "done", "use", "board", "cards", "space")
    query.take("who", "did", "was", "have", "team", "with")
    party, moves = query.player() if query.parties else None, played(table, game)
    kind = "chip" if of_a_chip else "removal" if detail.removal and detail.spot and not party else "move"
    if kind != "move":
        moves = [entry for entry in moves if isinstance(entry.move, Remove if detail.removal else Place)]
    if not moves:
        return Finding("No such move has been seen yet." if game.moves else "No move has been seen yet.")
    shown = latest = moves[-1]
    if party is None:
        query.refuse(detail == _Detail() and query.form is Form.YES_NO)
        holds = detail.fits(game, latest)
    elif detail == _Detail() and query.form is Form.YES_NO:
        holds = is_among(latest.by, party)
    else:
        shown = next((entry for entry in reversed(moves) if is_among(entry.by, party) is not False), latest)
        holds = is_among(shown.by, party) and detail.fits(game, shown)
        # "Just" may mean on their last turn, or on the very last.
        holds = agreed([holds, is_among(latest.by, party) and holds]) if just else holds
    text = f"The last {kind}: {describe(table, latest)}."
    text += f" Before that, {describe(table, shown)}." if shown != latest else ""
    text += f" That made {counted(_sequences_made(game, shown), 'Sequence')}." if detail.scoring else ""
    return Finding(text, holds, spaces=() if isinstance(shown.move, Pass) else (shown.move.space,))


def opening(query: Query) -> Finding:
    """Did blue go first?"""
    query.need("start")
    query.need("did", "was")
    query.take("who", "have", "made", "play", "team")
    moves = played(query.table, query.game)
    query.require(moves and not query.game.start and query.form is not Form.COUNT)
    holds = is_among(moves[0].by, query.player()) if query.form is Form.YES_NO else None
    return Finding(f"The first move: {describe(query.table, moves[0])}.", holds)


def move_count(query: Query) -> Finding:
    """How many moves have there been? Has blue removed a chip?"""
    game, moves, noun = query.game, played(query.table, query.game), "move"
    query.require(query.has("did", "was", "now") or (query.has("have") and (query.anchored or query.has("moves"))))
    if query.take("take", "one_eyed"):
        # "Blue's chips were taken" names the side that lost them, and "does blue have a one-eyed Jack" no move.
        query.refuse(query.parties and (query.has("was") or query.parties[0].owns))
        query.refuse(query.says("one eyed") and not query.has("play", "use"))
        moves, noun = [entry for entry in moves if isinstance(entry.move, Remove)], "removal"
        query.take("chip", "use", "board", "with")
    else:
        query.need("moves")
    query.take("have", "did", "was", "play", "made", "team")
    counts = {side: sum(entry.by.side == side for entry in moves) for side in game.sides}
    makers = {side.value: count for side, count in counts.items()}
    for person in (person for party in query.parties for person in party.people if person.seat is not None):
        query.refuse(len(query.sides_named) > 1 or query.has(*COMPARISONS) or any(e.by.seat is None for e in moves))
        counts[person.side] = sum(entry.by == person for entry in moves)
        makers = {query.table.name(person): counts[person.side]}
    holds, count = weigh(query, counts)
    text = sentence(listed([f"{name} has made {counted(n, noun)}" for name, n in makers.items()] or ["no moves yet"]))
    return Finding(f"{text} That is since the app joined this game.") if game.start else Finding(text, holds, count)
