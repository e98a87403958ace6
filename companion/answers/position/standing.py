"""Looks at the score: Sequences made and needed, the lead, and the win."""

from companion.answers.claims import Finding
from companion.answers.position.query import Amount, Form, Query, agreed, one_count
from companion.answers.position.tallies import COMPARISONS, are_level, compare, weigh
from companion.answers.position.tokens import NUMERAL
from companion.answers.reply import listed, sentence
from companion.game import Colour, Game, Space, counted
from companion.game.sequences import LENGTH

#: One chip, that is, and not one Sequence.
ONE_SHORT = "(?:one|1) (?:away|short|off|shy) (?:of |from )?(?:a (?!win)|five)"
_GAINED = "(?:got|have) so far|in the (?:bag|bank)|made|managed|completed|got to"
_UNDER_WAY = r"(?:is|are) (?:\w+ ){1,3}(?:getting|making|building|forming|completing|finishing)"
_IS_A_SIDE = r"^(?:is|are) (?:blue|green|red|player_\w+|we)(?! (?:s )?(?:\w+ )?sequence)"


def score_line(game: Game) -> str:
    scores = [f"{side} has {counted(count, 'Sequence')}" for side, count in game.score.items()]
    return sentence(listed(scores or ["nobody has a Sequence"]))


def standing(game: Game) -> str:
    ending = f"{game.winner} has won" if game.winner else f"nobody has won yet: it takes {game.target}"
    return f"{score_line(game)} {sentence(ending)}"


def scored_spaces(game: Game, *sides: Colour) -> tuple[Space, ...]:
    sequences = (sequence for sequence in game.sequences if not sides or sequence.colour in sides)
    return tuple(dict.fromkeys(space for sequence in sequences for space in sequence.spaces))


def score(query: Query) -> Finding:
    """What is the score? What is blue on? Is Tom's score 1?"""
    game = query.game
    on_a_number = query.parties and query.says(
        rf"on (?:exactly )?(?:{NUMERAL}|how many)|(?:many|what) (?:\w+ ){{1,4}}(?:on|up to)$"
    )
    query.require(query.take("score") or on_a_number)
    past = query.take("did", "have", "made", "board")
    query.take("sequence", "team")
    query.take("was", "last", when=game.winner)
    if not query.amounts and not query.has("who", *COMPARISONS):
        if not query.parties:
            query.form = Form.OPEN
        elif query.form is Form.OPEN or query.terse:
            query.form = Form.COUNT
        # "Did blue score?" is about this game, and "do I score?" about a case that the asker has in mind.
        query.require(query.form is not Form.YES_NO or past or query.has("on"))
    query.refuse(query.amounts and not query.parties)
    sides = query.sides_named
    return Finding(standing(game), *weigh(query, game.score), scored_spaces(game, *sides))


def sequences(query: Query) -> Finding:
    """Does blue have a Sequence? Two? More than green?"""
    game = query.game
    # What a side has simply "made" is Sequences, as long as they are too few to be chips.
    few = query.form is Form.COUNT or (query.amounts and query.amounts[0].value <= 2)
    unnamed = query.says("scored|made$|made (?:so far|yet)") or (few and query.says(_GAINED))
    query.require(query.has("sequence") or (query.parties and unnamed))
    query.require(query.anchored or query.has("total") or (query.parties and query.has("have", "made")))
    # "Is blue's line finished?" is about one line, where "has blue finished a line?" is about any.
    about_any = query.has("have", "made", "did", "there", "now", "second") or query.says("see|one of|any")
    query.require(about_any or not any(party.owns for party in query.parties) or query.form is not Form.YES_NO)
    # "Is blue building a line?" and "is blue in for a Sequence?" don't ask what it has.
    possesses = (
        query.amounts or query.denied or query.has("have", *COMPARISONS) or query.says("on (?:a|the board)|mark")
    )
    query.refuse(query.says(_UNDER_WAY) or (query.says(_IS_A_SIDE) and not possesses))
    query.refuse(query.says(rf"(?:sequence|line|row|run)s? of (?!five|5)(?:{NUMERAL})"))
    query.take("sequence", "have", "made", "done", "did", "board", "team")
    query.take("first", when=query.form is Form.YES_NO and query.says("(?:their|his|her|its|a) first"))
    query.take("was", when=game.winner or query.says("been|was it|made by"))
    bare_plural = query.terse and query.says("sequences|lines") and not (query.amounts or query.says("any|got|made"))
    if query.take("second"):
        query.amounts.append(Amount(2, "at_least"))
    elif bare_plural or query.says("^what .*(?:scored|wise)"):
        query.form = Form.COUNT
    sides = query.sides_named
    return Finding(standing(game), *weigh(query, game.score, gathered=True), scored_spaces(game, *sides))


def scoreline(query: Query) -> Finding:
    """Is it 1-0 to blue? Is it one all?"""
    game, numbers = query.game, [amount.value for amount in query.amounts if amount.bound is None]
    query.require(query.form is Form.YES_NO and len(numbers) == len(query.amounts) and max(numbers, default=0) < LENGTH)
    query.amounts.clear()
    query.take("score", "did")
    query.take("was", "last", when=game.winner)
    if len(numbers) == 1:
        query.need("both")
        query.take("level", "sequence")
        query.ignore_asker()
        return Finding(score_line(game), set(game.score.values()) == set(numbers))
    query.require(len(numbers) == len(game.sides) > 1)
    query.require(
        query.says(rf"(?:{NUMERAL}) (?:to |vs |(?:, |and )?(?:blue|green|red|player_\w+) (?:has )?)?(?:{NUMERAL})")
    )
    if len(query.parties) == len(numbers):
        query.take("have")
        holds = all(game.score[query.party().side] == number for number in numbers)
    else:
        holds = sorted(numbers) == sorted(game.score.values())
        leads, wins = query.take("ahead"), query.take("win")
        if query.parties:
            query.require(leads or wins or numbers[0] >= max(numbers))
            side = query.party().side
            holds = holds and game.score[side] == max(numbers) and (not wins or game.winner == side)
    return Finding(standing(game), holds, spaces=scored_spaces(game))


def lead(query: Query) -> Finding:
    """Is blue ahead? Behind? Are we level? Did green win by two?"""
    game, scores = query.game, query.game.score
    leaders = [side for side in game.sides if scores[side] == max(scores.values())]
    query.take("sequence", "score", "team", "have", "who", "against")
    query.take("was", "did", when=game.winner and not query.says("been"))
    by_a_margin = game.winner and query.says("by") and (query.amounts or query.form is Form.COUNT)
    holds: bool | None
    if query.take("level") or query.take("drawn_game", when=game.winner):
        query.require(query.form is Form.YES_NO)
        query.take("with", "both")
        holds, count = are_level(query, scores), None
    elif query.take("ahead") or query.take("win", "beat", when=by_a_margin):
        query.take("over")
        holds, count = compare(query, scores)
        # "The winning team" may be the one that leads, or the one that has won.
        holds = None if holds and not game.winner and query.says("the winning") else holds
    else:
        query.need("behind")
        holds, count = compare(query, scores, behind=True)
    state = f"{leaders[0]} {'has won' if game.winner else 'is ahead'}" if len(leaders) == 1 else "nobody is ahead"
    return Finding(f"{sentence(state)} {score_line(game)}", holds, count, scored_spaces(game))


def winner(query: Query) -> Finding:
    """Has blue won? Did Tom lose? Did blue beat green?"""
    game = query.game
    query.refuse(query.form is Form.COUNT)
    # "Do I win?" mostly follows a supposition, which is for the sheet.
    query.require(
        query.anchored
        or query.says("am (?:i )?(?:the )?winner|been won|game won|a winner|any winner")
        or (query.parties and query.has("have", "did", "was"))
    )
    if query.take("enough", when=query.has("have")):
        query.take("sequence")
    query.take("have", "did", "was", "just", "team", "who")
    query.take("made", when=query.says("(?:the|a) (?:win|winner|victory)|managed? to|enough|claim"))
    if query.says("a winner"):
        query.ignore_asker()
        query.take("over", when=query.says("decided|settled"))
    query.take("can", when=query.says("claim"))
    query.take("over", when=query.parties and query.says("and won|it over|with a win"))
    if query.take("lose"):
        query.require(query.parties or query.form is Form.OPEN)
        holds = query.party_or_any().test(lambda side: game.winner not in (None, side))
    elif query.take("beat"):
        parties = [query.party() for _ in query.parties.copy()]
        if query.says(r"(?:been|was|were|get|got)(?: \w+){0,3} (?:beaten|defeated)"):
            parties = (parties[1:] or [query.anyone]) + parties[:1]
        query.require(len(parties) == 2)
        victor, loser = parties
        holds = game.winner in victor.sides and (game.winner not in loser.sides or loser.kind == "all")
    else:
        query.need("win")
        holds = query.party_or_any().test(lambda side: side == game.winner)
    outcome = f"{game.winner} has won" if game.winner else "nobody has won yet"
    return Finding(f"{sentence(outcome)} {score_line(game)}", holds, spaces=scored_spaces(game))


def ended(query: Query) -> Finding:
    """Is the game over? Are we still playing?"""
    game, going = query.game, query.take("ongoing")
    query.require(query.form is Form.YES_NO and query.take("over", "done") != going)
    query.take("have", "did", "just", "both", "that")
    query.take("must", when=going)
    query.take("made", when=query.says("reached"))
    query.take("was", when=query.says("been|was that"))
    query.ignore_asker()
    text = f"The game is over: {game.winner} has won." if game.winner else "The game isn't over: nobody has won yet."
    return Finding(f"{text} {score_line(game)}", bool(game.winner) != going, spaces=scored_spaces(game))


def enough(query: Query) -> Finding:
    """If green gets another line, does green win? Is one Sequence enough for Tom?"""
    game = query.game
    query.require(query.form is Form.YES_NO and query.anchored and query.parties and not game.winner)
    query.need("win")
    query.need("sequence")
    gained = query.take("another", "more", "next") or (query.has("if") and query.says("(?:gets?|makes?) a"))
    query.need("if", "enough")
    query.take("will", "have", "made", "team")
    amount, side = query.amount() or Amount(1), query.party().side
    query.refuse(amount.bound)
    query.parties = [party for party in query.parties if party.sides != (side,)]
    totals = {game.score[side] + amount.value, *([] if gained else [amount.value])}
    text = f"{side} has {counted(game.score[side], 'Sequence')}, and it takes {game.target} to win"
    return Finding(sentence(text), agreed(total >= game.target for total in totals), spaces=scored_spaces(game, side))


def needed(query: Query) -> Finding:
    """How many more does green need? Is blue one Sequence from winning?"""
    game = query.game
    to_go = query.has("more", "away", "left", "another", "second", "still", "now")
    query.require(query.has("need", "away") or (query.has("left", "more", "must") and query.has("win", "made", "have")))
    query.refuse(query.has("more") and query.has("have") and not query.has("need", "away", "win"))
    query.take("will", when=query.says("would"))
    query.require(to_go or query.anchored)
    # A bare "one away" may as well mean one chip.
    query.require((query.has("sequence", "need") or query.form is Form.COUNT) and not query.says(ONE_SHORT))
    whole = query.has("sequence") and not to_go
    query.take("need", "away", "left", "more", "win", "sequence", "team", "have", "made", "score", "must")
    if query.take("second"):
        return Finding(standing(game), query.party().test(lambda side: game.score[side] < 2 <= game.target))
    amount = Amount(1, "at_least") if query.take("another") else query.amount()
    query.require(amount or query.form is not Form.YES_NO)
    party = query.party() if query.parties else None
    sides = party.sides if party else game.sides
    if game.winner:
        count = 0 if sides == (game.winner,) else None
        return Finding(standing(game), amount.test(0) if amount and count == 0 else None, count)

    def readings(side: Colour) -> set[int]:
        return {game.target - game.score[side], *([game.target] if whole else [])}

    needs = (f"{side} needs {counted(game.target - game.score[side], 'more Sequence')}" for side in sides)
    text = f"{sentence(listed(needs))} It takes {game.target} to win." if sides else "No side has played yet."
    holds = party.test(lambda side: agreed(map(amount.test, readings(side)))) if party and amount else None
    return Finding(text, holds, one_count(n for side in sides for n in readings(side)), scored_spaces(game, *sides))
