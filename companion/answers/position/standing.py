"""The score, the lead and the win."""

from collections import Counter

from companion.answers.position.inquiry import Inquiry, evaluates, some, told
from companion.answers.query import Finding
from companion.answers.reply import listed
from companion.game import Sequence, Space, counted, describe_five


def _score(it: Inquiry) -> str:
    tally = ", ".join(f"{side} {count}" for side, count in it.game.score.items())
    return f"The {'final ' * bool(it.game.winner)}score {it.is_} {tally}."


def _spaces(sequences: list[Sequence]) -> list[Space]:
    return [space for sequence in sequences for space in sequence.spaces]


@evaluates("sequences", "score_of", "sequence_total")
def sequences(it: Inquiry) -> Finding:
    query, sides = it.query, it.sides(it.query.who)
    found = [each for each in it.game.sequences if each.colour in sides and it.fits(each.spaces)]
    counts = {side: sum(each.colour == side for each in found) for side in sides}
    text = it.tally(counts, f"{query.way} Sequence" if query.way else "Sequence", it.where)
    if len(found) == 1:
        text += f" {found[0].colour.capitalize()}'s Sequence runs {describe_five(found[0].spaces)}."
    holds = any(map(query.admits, counts.values() if query.name != "sequence_total" else [len(found)]))
    return Finding(text, holds, len(found), _spaces(found))


@evaluates("all_scored")
def all_scored(it: Inquiry) -> Finding:
    return Finding(it.tally(it.game.score, "Sequence"), all(it.game.score.values()))


@evaluates("score")
def score(it: Inquiry) -> Finding:
    query, scores = it.query, it.game.score
    pairs = {(scores[side], scores[other]) for side in it.sides(query.who) for other in it.rivals(side)}
    return Finding(_score(it), (query.count, query.versus) in pairs, spaces=_spaces(list(it.game.sequences)))


@evaluates("ahead", "behind", "level")
def lead(it: Inquiry) -> Finding:
    query, scores = it.query, it.game.score
    gaps = [scores[side] - max(scores[other] for other in it.rivals(side)) for side in it.sides(query.who)]
    leaders = [side for side in scores if scores[side] == max(scores.values())]
    state = f"{leaders[0]} {it.is_} ahead" if len(leaders) == 1 else f"{listed(leaders)} are level"
    text = f"{told([state])} {_score(it)}"
    if query.name == "level":
        return Finding(text, not any(gaps))
    margin = max(0, *(gap if query.name == "ahead" else -gap for gap in gaps))
    return Finding(text, query.admits(margin), margin)


@evaluates("won", "lost", "over")
def result(it: Inquiry) -> Finding:
    query, winner = it.query, it.game.winner
    if winner is None:
        return Finding(f"The game is still going, and nobody has won. {_score(it)}", False)
    victor, loser = (query.whom, query.who) if query.name == "lost" else (query.who, query.whom)
    holds = winner in it.sides(victor) and (loser is None or loser.side != winner)
    won = [each for each in it.game.sequences if each.colour == winner]
    return Finding(f"{winner.capitalize()} won the game. {_score(it)}", holds, spaces=_spaces(won))


@evaluates("needed")
def needed(it: Inquiry) -> Finding:
    game, query = it.game, it.query
    short = {side: max(0, game.target - game.score[side]) for side in it.sides(query.who)}
    needs = "needed" if game.winner else "needs"
    text = told(
        f"{side} {needs} {counted(count, 'more Sequence')} to win" if count else f"{side} has enough Sequences to win"
        for side, count in short.items()
    )
    fewest = min(short.values())
    return Finding(text, fewest == 1 if query.count is None else query.admits(fewest), fewest)


@evaluates("corner_used")
def corner_used(it: Inquiry) -> Finding:
    used = {corner: sides for corner, sides in it.game.corners_used.items() if corner in it.area}
    counts = {side: sum(side in users for users in used.values()) for side in it.sides(it.query.who)}
    text = it.tally(counts, "corner", f"{it.where} in a Sequence")
    if not used and not it.query.who:
        text = f"There {it.is_} no Sequence through a corner{it.where}."
    return it.counting(text, (corner for corner, users in used.items() if counts.keys() & users))


@evaluates("overlap")
def overlap(it: Inquiry) -> Finding:
    uses = Counter((each.colour, space) for each in it.game.sequences for space in each.spaces)
    sides = it.sides(it.query.who)
    shared = [(side, space) for (side, space), count in uses.items() if count > 1 and side in sides]
    text = told(f"{side}'s Sequences share {space.name}" for side, space in shared)
    none = told(f"{side} {it.has} no space in two Sequences" for side in sides)
    return it.counting(text or none, (space for _, space in shared))


@evaluates("wins")
def wins(it: Inquiry) -> Finding:
    if it.table.wins is None:
        return Finding("I know only this game, and not the others played tonight.")
    counts = {side: it.table.wins.get(side, 0) for side in it.sides(it.query.who)}
    text = told(f"{side} has won {some(count, 'game')} tonight" for side, count in counts.items())
    return Finding(text, any(map(it.query.admits, counts.values())), sum(counts.values()))
