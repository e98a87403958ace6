"""Looks one chip ahead. Trying a space that the asker names is fair, but finding one for them is coaching."""

from companion.answers.claims import Finding
from companion.answers.position.query import Form, Query, agreed, one_count
from companion.answers.position.spots import space_name
from companion.answers.position.standing import ONE_SHORT
from companion.answers.reply import sentence
from companion.answers.situation import Situation
from companion.game import Colour, Game, Place, counted

REFUSAL = "The sheet forbids coaching, so advice on where to play is given only in teaching mode."
_A_MOVE = "(?:a|a single|another) (?:chip|counter|piece|token|move)"


def advise(table: Situation, game: Game, *sides: Colour) -> Finding:
    if not table.teaching:
        return Finding(REFUSAL)
    threats = [threat for side in sides or game.sides for threat in game.threats(side)]
    if not threats:
        who = f"{sides[0].capitalize()} isn't" if len(sides) == 1 else "Nobody is"
        return Finding(f"{who} one chip from a Sequence. A line through a corner needs only four chips.")
    sentences = (
        f"{threat.colour.capitalize()} would {'win' if threat.wins else 'make a Sequence'} on {threat.space.name}."
        for threat in sorted(threats, key=lambda threat: not threat.wins)
    )
    return Finding(" ".join(dict.fromkeys(sentences)), spaces=tuple(dict.fromkeys(threat.space for threat in threats)))


def threat(query: Query) -> Finding:
    """Is blue one chip from a Sequence? Can green win next move? The board shows it to all, so only where is advice."""
    game = query.game
    query.require(query.form is Form.YES_NO and query.parties and query.anchored)
    amount, wins = query.amount(), query.take("win")
    query.require(amount is None or amount.value == 1)
    one_move = query.has("chip", "play", "turn") and (amount or query.says(_A_MOVE))
    soon = query.says("about to|threat\\w*|on the (?:verge|brink)") or (query.has("next") and query.has("can", "will"))
    query.require((query.take("sequence", "score") or wins) and (one_move or soon or query.says(ONE_SHORT)))
    query.refuse(query.says("allowed|legal|ok|permitted|may"))
    query.need("can", "will", "away", "close", "need")
    query.take("chip", "play", "turn", "next", "more", "another", "made", "have", "with", "team")
    party = query.party()
    if game.winner:
        return Finding(f"{game.winner.capitalize()} has won, so no more chips are played.")
    near = {side: any(each.wins or not wins for each in game.threats(side)) for side in party.sides}
    holds, goal = party.test(near.__getitem__), "winning" if wins else "a Sequence"
    text = " ".join(sentence(f"{side} {'is' if near[side] else 'is not'} one chip from {goal}") for side in near)
    where = advise(query.table, game, *party.sides) if query.table.teaching and holds else Finding("")
    # Whether it will happen depends on a hand, which nobody else can see.
    foretells = holds and query.says("will|going to|about to")
    return Finding(f"{text} {where.text}".strip(), None if foretells else holds, spaces=where.spaces)


def what_if(query: Query) -> Finding:
    """Would the 3 of hearts give blue a Sequence? If green plays there, does green win?"""
    game = query.game
    query.require(query.form is not Form.OPEN)
    # "Does the 3 of hearts complete a line?" supposes a chip there too, or else asks about one that is there.
    supposed = query.says(r"^does (?:the |a )?card_\w+ (?:complete|finish|give|make|win)")
    query.require(query.take("if", "will", "can") or supposed or query.says("enough to"))
    if query.spots or not query.says("there|here|this (?:space|spot|square)"):
        spot = query.spot("card", "space")
        spaces, where = spot.spaces, spot.name
    else:
        query.require(len(query.table.pointed) == 1)
        spaces, where = query.table.pointed, space_name(query.table.pointed[0])
    wins = query.take("win") | query.take("over", when=query.says("end the game"))
    second = query.take("second", "another")
    query.require(query.take("sequence", "score") or wins)
    query.take("play", "chip", "made", "have", "that", "open", "space", "team", "cards", "with", "use", "two_eyed")
    query.take("enough", "next", "counts", "board", "covered", "done")
    amount = query.amount()
    if not query.parties:
        query.parties.append(query.asker)
    side = query.party().side
    query.parties = [party for party in query.parties if party.sides != (side,)]
    if game.winner:
        return Finding(f"{game.winner.capitalize()} has won, so no more chips are played.")
    if supposed and any(game.chips.get(space) == side and space in game.locked for space in spaces):
        return Finding(sentence(f"{where} is in {side}'s Sequence already"), spaces=spaces, private=True)
    trials = {space: game.copy() for space in spaces if space not in game.chips and space.card}
    gains = {space: len(trial.push(Place(side, space))) for space, trial in trials.items()}
    if not gains:
        return Finding(sentence(f"no chip can go on {where}: it has no open space"), False, spaces=spaces, private=True)
    best = max(gains, key=gains.__getitem__)
    after, gain = trials[best], gains[best]
    holds: bool | None = after.winner == side if wins else gain > 0 and (not second or after.score[side] > 1)
    if amount:
        holds = holds and agreed([amount.test(gain), amount.test(after.score[side])])
    outcome = f"make {counted(gain, 'Sequence')}" if gain else "make no Sequence"
    outcome += ", and win" if after.winner else ", but not win yet" if gain else ""
    text = f"A {side} chip on {space_name(best) if gain else where} would {outcome}."
    return Finding(text, holds, one_count({gain, after.score[side]}), (best,) if gain else tuple(gains), private=True)
