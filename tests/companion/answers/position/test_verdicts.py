"""Over random games, sides, names and numbers, every wording gets the verdict that the game itself gives."""

import random
from dataclasses import dataclass

import pytest

from companion.answers import answer
from companion.answers.situation import follow_seats, seat_in_order
from companion.game import CARDS, FIVES, HAND_SIZES, SPACES, Card, Colour, Game, Place, Remove, Space

NAMES = ["Maria", "Tom", "Zoë", "Aunt Jo", "Grandpa", "Jack", "Dave", "Oluwaseun", "Li", "Mary-Ann", "Sam", "美咲"]
SPELLED = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
#: Each wording is asked of this many random tables.
TRIALS = 8


def random_game(chance):
    """Sides mostly build on a line of their own, so that Sequences, locks and wins all turn up."""
    game = Game(tuple(Colour)[: chance.choice([2, 2, 3])])
    plans = {side: chance.choice(FIVES) for side in game.sides}
    for turn in range(chance.randint(6, 44)):
        side = game.sides[turn % len(game.sides)]
        free = [space for space in SPACES if space.card and space not in game.chips]
        loose = [space for space, owner in game.chips.items() if owner != side and space not in game.locked]
        if not set(plans[side]) & set(free):
            plans[side] = chance.choice(FIVES)
        planned = [space for space in plans[side] if space in free]
        if game.winner:
            break
        if loose and chance.random() < 0.07:
            game.push(Remove(side, chance.choice(loose)))
        else:
            game.push(Place(side, chance.choice(planned if planned and chance.random() < 0.6 else free)))
    return game


@dataclass
class Case:
    game: Game
    seats: tuple
    #: Two seats of different sides.
    seat: int
    rival_seat: int
    card: Card
    #: A chip that is alone on its card.
    chip: Space
    number: int

    @property
    def side(self):
        return self.seats[self.seat].side

    @property
    def rival(self):
        return self.seats[self.rival_seat].side

    @property
    def score(self):
        return self.game.score[self.side]

    @property
    def chips(self):
        return list(self.game.chips.values()).count(self.side)

    @property
    def open(self):
        return len(self.game.open_spaces(self.card))

    @property
    def to_play(self):
        return None if self.game.winner else len(self.game.moves) % len(self.seats)

    @property
    def best_other(self):
        return max(count for side, count in self.game.score.items() if side != self.side)

    def gain(self, space):
        return len(self.game.copy().push(Place(self.side, space)))


def random_case(chance):
    game = random_game(chance)
    count = chance.choice([count for count in HAND_SIZES if count % len(game.sides) == 0])
    seats = seat_in_order(chance.sample(NAMES, count), game.sides)
    seat = chance.randrange(count)
    rival = chance.choice([other for other in range(count) if seats[other].side != seats[seat].side])
    alone = [space for space in game.chips if len(game.open_spaces(space.card)) == 1]
    if not alone or game.open_runs:
        return random_case(chance)
    threats = [threat.space.card for threat in game.threats(seats[seat].side)]
    card = chance.choice([chance.choice(CARDS), *game.dead_cards[:1], *threats[:1]])
    return Case(game, seats, seat, rival, card, chance.choice(alone), chance.randint(0, 2))


def unless_over(case, truth):
    return None if case.game.winner and truth else truth


def takeable(case):
    return unless_over(case, case.game.chips[case.chip] != case.side and case.chip not in case.game.locked)


#: {s} is a side by its colour or by a player's name, {r} a rival, {colour} and {name} the one or the other,
#: {card} any card, {chip} the card under a chip, {n} 0 to 2, and {k} near the side's number of chips.
WORDINGS = [
    (
        lambda c: c.score > 0,
        """Does {s} have a Sequence? | has {s} completed a line yet | Has {s} managed to get five in a row?
        is there a sequence for {s} | any sequences for {s} yet | {s} got any lines? | Has {s} scored?
        {s} has a sequence, right? | {s} hasn't got a sequence, has he? | Doesn't {s} have a run already?
        um so did {s} make a sequins | Has {s}'s team finished a row? | is there a {colour} sequence on the board
        Do the {colour}s have a line? | has {s} got at least one sequence | Does {s} own a completed Sequence?
        I was in the kitchen, has {s} made a line? | is {s} off the mark | has a sequence been made by {s}
        Can you tell me whether {s} has a sequence, please? | has {s} got their first sequence yet
        does {s} have a full line | {s} sequence yet? | Is {s} on the scoreboard? | has {s} lined up five yet
        are there five {colour} chips in a row | is there a row of five {colour}s
        has {s} snagged a line | has {s} landed a sequence | is there a {colour} five in a row
        has {s} got a blooming line yet mummy | did {s} pull off five in a row while I was upstairs""",
    ),
    (
        lambda c: c.score == 0,
        "Is it true that {s} has no sequence? | is {s} still on zero | Is it true {s} hasn't scored?"
        "| is {s} scoreless | is {s} still waiting for a first line",
    ),
    (
        lambda c: c.score,
        """How many Sequences does {s} have? | what's {s}'s score | how many lines has {s} made so far | {s} score
        how many points has {s} got | number of sequences for {s} | how many {colour} sequences are there
        What is the score for {s}? | how many has {s} scored | what is {s} on | Tell me {s}'s score.
        how many completed rows does {s} have now | count {s}'s sequences | how many sequences is {s} on
        how many runs of five has {s} got | {s} has how many lines | what's {s}'s sequence count""",
    ),
    (
        lambda c: c.score == c.number,
        "Does {s} have exactly {n} sequences? | is {s}'s score {n} | is {s} on exactly {n}",
    ),
    (lambda c: c.score > c.number, "has {s} got more than {n} lines | Does {s} have over {n} sequences?"),
    (
        lambda c: c.score == 2,
        """Does {s} have 2 sequences already? | has {s} made a second line | is {s} on two sequences
        has {s} got both sequences | Has {s} completed two Sequences? | does {s} have a pair of sequences
        has {s} made both of their lines | has {s} scored twice | does {s} have two fives""",
    ),
    (
        lambda c: c.game.winner == c.side,
        """Has {s} won? | did {s} win the game | Is {s} the winner? | {s} won?? | {s} hasn't won, have they?
        has the game been won by {s} | Did {s}'s side come out on top? | so {s} wins? | was the winner {s}
        has {s} already won this | Is it true that {s} has won? | has {s} got enough sequences to win
        is the win {s}'s | Did {s} take the game? | is {s} victorious | has {s} one yet | did {s} just win
        did {s} end up winning | has {s} beaten everyone | did the game go to {s}""",
    ),
    (lambda c: c.game.winner not in (None, c.side), "Did {s} lose? | has {s} lost the game | was {s} defeated"),
    (
        lambda c: bool(c.game.winner),
        """Is the game over? | has anybody won | do we have a winner | are we done | Is it finished?
        has the game ended | game over? | Is there a winner yet? | Nobody has won, have they? | is that the end
        has the game been won | did someone win already | is the match decided | Has the game finished yet?
        has either side won | is this game done""",
    ),
    (
        lambda c: not c.game.winner,
        "Is the game still going? | are we still playing | do we keep playing | is the game still on",
    ),
    (
        lambda c: c.score > c.best_other,
        """Is {s} ahead? | is {s} in the lead | {s} winning? | Is {s} leading at the moment? | does {s} have the lead
        is {s} in front | Does {s} have the most sequences? | is {s} the leader | {s}'s not ahead, is she?
        is {s} ahead on sequences | does {s} have the highest score | does {s} lead
        is {s} the one leading | has {s} pulled ahead | is {s} up on sequences | Who's winning, is it {s}?""",
    ),
    (
        lambda c: c.score > c.game.score[c.rival],
        "is {s} ahead of {r} | Does {s} have more Sequences than {r}? | is {r} behind {s} | Is {s} beating {r}?",
    ),
    (
        lambda c: c.score < c.best_other,
        "Is {s} behind? | is {s} losing | is {s} down on points | is anyone beating {s}",
    ),
    (lambda c: len(set(c.game.score.values())) == 1, "Are we level? | is it a tie right now | are the scores tied"),
    (
        lambda c: (0 if c.game.winner == c.side else None) if c.game.winner else c.game.target - c.score,
        """How many more does {s} need? | how many more sequences until {s} wins | how far is {s} from winning
        how many lines does {s} still need to win | How many Sequences is {s} short?""",
    ),
    (
        lambda c: any(c.side in sides for sides in c.game.corners_used.values()),
        """Has {s} used a corner? | does {s}'s sequence go through a corner | is a corner part of {s}'s line
        Did {s} use one of the free corners? | is {s} using a corner | does {s} have a sequence with a corner
        does {s}'s line touch a corner | is there a corner in {s}'s sequence | has {s} made use of a corner
        Does any of {s}'s sequences include a corner? | did {s} score with a corner
        has {s} used any of the four corners | is a corner one of the five in {s}'s line
        did a corner help {s} score""",
    ),
    (
        lambda c: c.chips,
        """how many {colour} chips are down | How many chips does {s} have on the board? | count the {colour} counters
        number of {colour} pieces on the board | how many spaces does {s} cover | how many {colour}s are on the board
        How many tokens has {s} got out? | how many of {s}'s chips are in play | how many squares does {s} occupy
        how many {colour} chips are there on the board right now | how many chips on the board are {colour}
        what's {s}'s chip count | how many {colour} ones can you see | how many chips has {s} got""",
    ),
    (lambda c: c.number == 1, "Does {s} have {k} chips on the board? | are there {k} {colour} chips down"),
    (
        lambda c: len(c.game.chips),
        "How many chips are on the board? | how many counters are down in total| how many pieces are out, both colours",
    ),
    (
        lambda c: c.game.turn == c.side,
        """Is it {colour}'s turn? | does {colour} go next | is {colour} up | {colour} to play? | is it {colour}s go
        Is {colour} next? | should {colour} be playing now | is it {colour}'s move | It isn't {colour}'s turn, is it?
        are we waiting for {colour} | is it {name}'s team's turn | is the next move {colour}'s
        is it time for {colour} to play | does {colour} play now | is {colour} due to move
        is {colour} the next to go""",
    ),
    (lambda c: c.to_play == c.seat, "Is it {name}'s turn? | is {name} next | does {name} play now"),
    (
        lambda c: (c.rival_seat + 1) % len(c.seats) == c.seat,
        "Does {name} play after {rival_name}? | is {rival_name} right before {name}"
        "| is {rival_name} followed by {name} | once {rival_name} is done does {name} go",
    ),
    (
        lambda c: (len(c.game.moves) - 1) % len(c.seats) == c.seat,
        "Did {name} go last? | was it {name} who just played | Was the last move {name}'s? | has {name} just been",
    ),
    (lambda c: c.game.moves[-1].space in c.card.spaces, "Was the last move on the {card}?"),
    (lambda c: True, "Is {name} {colour}? | is {name} on the {colour} team | Is {name} playing against {rival_name}?"),
    (
        lambda c: False,
        "Is {rival_name} {colour}? | are {name} and {rival_name} partners | is {name} on {rival_name}'s side",
    ),
    (lambda c: HAND_SIZES[len(c.seats)], "How many cards does {name} have? | how many cards should {name} be holding"),
    (
        lambda c: c.open == 0,
        """Is the {card} dead? | are both spaces of the {card} covered | {card} dead? | is my {card} a dead card
        I'm holding the {card}, is it dead? | Are both {card} spots taken? | can I swap the {card}
        The {card} isn't dead, is it?
        has the {card} gone dead | are both the {card} gone | is the {card} unplayable
        do both {card} spaces have chips on them
        is the {card} completely covered | are the two {card} spaces both full | is the {card} covered twice
        does the {card} count as a dead card | are both copies of the {card} occupied
        has the {card} run out of spaces | is there no room left for the {card}
        Nan says her {card} is dead. True?""",
    ),
    (
        lambda c: c.open > 0,
        """is there a free space for the {card} | Is the {card} still open? | is there anywhere left for the {card}
        does the {card} have an empty spot | is there room for the {card} | is a {card} space available
        is either {card} free | is there still a place to put the {card} | any space left for the {card}
        is one of the {card} spaces uncovered | is one of the two {card} squares open
        If I drew the {card}, would there be a spot for it?""",
    ),
    (
        lambda c: unless_over(c, c.open > 0),
        """Can the {card} still be played? | can I play the {card} | is the {card} playable | Can {s} use the {card}?
        can anyone still go on the {card} | is the {card} still alive | Is it possible to put a chip on the {card}?
        could the {card} go anywhere | is the {card} still good
        is the {card} a live card | can you still play a {card}""",
    ),
    (lambda c: c.open, "how many spaces are open for the {card} | How many free spots does the {card} have left?"),
    (
        lambda c: any(c.game.chips.get(space) == c.side for space in c.card.spaces),
        "Does {s} have a chip on the {card}? | is {s} on the {card} | is there a {colour} chip on the {card}",
    ),
    (
        lambda c: c.game.chips[c.chip] == c.side,
        "Is the chip on the {chip} {colour}? | does the chip on the {chip} belong to {s}",
    ),
    (
        takeable,
        """Can {s} take the chip on the {chip}? | may {s} jack the one on the {chip}
        could {s} knock the {chip} chip off
        Is {s} allowed to remove the counter from the {chip}? | can {s} use a one-eyed jack on the {chip}
        is it legal for {s} to take the piece off the {chip} | Can the chip on the {chip} be removed by {s}?
        {s} has a one-eyed Jack. Can they take the chip on the {chip}? | can {s} pull the {chip} off the board
        with a one eyed jack could {s} remove the token on the {chip} | {s} can't take the chip on the {chip}, can they?
        if {s} plays a one-eyed jack can the chip on the {chip} come off
        can {s} use a jack to remove the chip on the {chip}
        would {s} be able to take the chip sitting on the {chip} | Can {s}'s one-eyed Jack take the chip on the {chip}?
        is the chip on the {chip} fair game for {s} | is removing the chip on the {chip} allowed for {s}
        can {s} zap the chip on the {chip} | can {s} clear the {chip} with a jack""",
    ),
    (
        lambda c: c.chip in c.game.locked,
        """Is the chip on the {chip} locked? | is the one on the {chip} part of a sequence | is the {chip} chip safe
        is the counter on the {chip} protected from a one-eyed jack | Does the chip on the {chip} belong to a Sequence?
        is the {chip} in a completed line | is the piece on the {chip} locked in | is the {chip} safe from jacks
        is the chip covering the {chip} in a sequence | Is the chip on the {chip} safe from being removed?
        does a sequence run through the {chip} | is the chip on the {chip} locked into a sequence""",
    ),
    (
        lambda c: None if c.game.winner else any(map(c.gain, c.game.open_spaces(c.card))),
        """Would the {card} give {s} a Sequence? | if {s} plays the {card} does that make a line
        can {s} complete a sequence with the {card} | will a {colour} chip on the {card} finish a line""",
    ),
    (
        lambda c: None if c.game.winner else bool(c.game.threats(c.side)),
        "Is {s} a single chip short of a line? | can {s} make a sequence next turn | is {s} one short of five in a row",
    ),
    (
        lambda c: None if c.game.winner else any(threat.wins for threat in c.game.threats(c.side)),
        "is {s} one chip from winning | could {s} win in one move",
    ),
    (
        lambda c: any(all(space.row == 0 for space in line.spaces) for line in c.game.sequences),
        "Is the top row a sequence? | is there a line in row 1 | does the first row count as a sequence",
    ),
]
ASKED = [(wording.strip(), truth) for truth, wordings in WORDINGS for wording in wordings.replace("\n", "|").split("|")]


@pytest.fixture(scope="module")
def cases():
    chance = random.Random(13)
    return [random_case(chance) for _ in range(120)]


def ask(wording, case, chance):
    name, rival_name = case.seats[case.seat].name, case.seats[case.rival_seat].name
    question = wording.format(
        s=chance.choice([case.side, name]),
        r=chance.choice([case.rival, rival_name]),
        colour=case.side,
        name=name,
        rival_name=rival_name,
        card=case.card.name,
        chip=case.chip.card.name,
        n=chance.choice([case.number, SPELLED[case.number]]),
        k=case.chips + case.number - 1 if case.chips else 9 * (case.number != 1),
    )
    movers, to_play = follow_seats(case.game, case.seats)
    return question, answer(question, case.game, seats=case.seats, movers=movers, to_play=to_play).verdict


def as_verdict(truth):
    return ("yes" if truth else "no") if isinstance(truth, bool) else truth


@pytest.mark.parametrize(("wording", "truth"), ASKED, ids=[wording for wording, _ in ASKED])
def test_the_verdict_is_the_games(cases, wording, truth):
    """Each answer that the games allow is tried, so a verdict that ignored the side or the number would fail."""
    chance = random.Random(wording)
    by_verdict = {}
    for case in chance.sample(cases, len(cases)):
        by_verdict.setdefault(as_verdict(truth(case)), []).append(case)
    for due, alike in by_verdict.items():
        for case in alike[: max(1, TRIALS // len(by_verdict))]:
            question, verdict = ask(wording, case, chance)
            assert verdict == due, question


@pytest.mark.parametrize(
    "frame",
    [
        "Dinner's nearly ready. {}?",
        "{rival_name}, {}?",
        "{rival_name} is grumbling. {}?",
        "I was on the phone for ten minutes, {}",
        "{}? {rival_name} has been sulking since the last go.",
        "hang on a sec tablet seriously {} by any chance",
    ],
)
def test_small_talk_changes_no_verdict(cases, frame):
    chance = random.Random(frame)
    for wording in (
        "has {s} won",
        "is {s} ahead",
        "how many lines does {s} have",
        "is it {colour}'s turn",
        "is the {card} dead",
        "is the chip on the {chip} locked",
        "how many chips are down",
        "can {s} take the chip on the {chip}",
    ):
        case = chance.choice(cases)
        plain, chatty = (ask(each, case, random.Random(0)) for each in (wording, frame.replace("{}", wording)))
        assert chatty[1] == plain[1], chatty[0]


def test_a_side_that_only_sets_the_scene_is_not_what_is_asked_about(cases):
    chance = random.Random(1)
    for case in [case for case in cases if case.score > case.best_other][:4]:
        assert ask("{r} is sulking. Is {s} ahead?", case, chance)[1] == "yes"
        assert ask("Next to {r}, is {s} in front?", case, chance)[1] != "no"


@pytest.mark.parametrize(
    "wording",
    [
        "is {s} building a sequence",
        "has {s} got a line to finish",
        "has {s} blocked a sequence",
        "has {s} got a sequence of six",
        "does {s} think they won",
        "has {s} been winning",
        "Pretend {s} scores. Has {s} won?",
        "{s} gets one more line. Is {s} ahead then?",
        "Gerald is on {colour}. Is he next?",
        "will {s} take the chip on the {chip}",
        "can {s} move the chip on the {chip}",
        "how many chips does {s} need",
        "how many chips have you got down",
    ],
)
def test_a_question_that_is_only_like_a_known_one_gets_no_verdict(cases, wording):
    chance = random.Random(wording)
    for case in chance.sample(cases, 3):
        question, verdict = ask(wording, case, chance)
        assert verdict is None, question


def test_swapping_the_side_or_the_number_changes_the_verdict_as_the_game_says(cases):
    for case in cases[:30]:
        for side, score in case.game.score.items():
            for number in range(4):
                verdict = answer(f"Does {side} have exactly {number} sequences?", case.game).verdict
                assert verdict == as_verdict(score == number)


@pytest.mark.parametrize(
    "extra",
    [
        "or {rival_name} {card}",
        "in row 3 on the {card}",
        "7 8 9",
        "not",
        "except {rival_name}",
        "before {rival_name} did yesterday",
        "like Gerald",
    ],
)
def test_a_term_that_nothing_uses_leaves_no_verdict(cases, extra):
    chance = random.Random(extra)
    for wording in ("has {s} won {}", "how many lines does {s} have {}", "is it {s}'s turn {}", "is {s} ahead {}"):
        question, verdict = ask(wording.replace("{}", extra), chance.choice(cases), chance)
        assert verdict is None, question
