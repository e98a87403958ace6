"""Random tables, and random questions about them in the app's own terms."""

from companion.answers import Incident, Meaning, Situation, Subject
from companion.answers.rules import read_data
from companion.answers.situation import follow_seats, seat_in_order
from companion.game import CARDS, FIVES, HAND_SIZES, SPACES, Colour, Game, Pass, Place, Remove

NAMES = ["Maria", "Will", "Zoë", "Aunt Jo", "Grandpa", "Jack", "May", "O'Neil", "Li", "Mary-Ann", "Sam", "美咲"]
AREAS = [area.replace("#", "3") for area in read_data("language.toml")["mentions"]["area"]]
NUMBERS = {
    "count": (0, 1, 1, 2, 3, 4, 5, 8),
    "versus": (0, 1, 2, 3, 4, 6),
    "players": range(2, 14),
    "teams": (2, 2, 3, 3, 4),
    "size": (2, 3, 4),
    "cards": range(3, 8),
    "chips": (2, 3, 4, 4, 5, 6, 9),
    "sequences": (1, 2),
    "rank": range(2, 15),
}


def random_game(chance):
    """Sides mostly build on a line of their own, so that Sequences, locks and wins all turn up."""
    game = Game(tuple(Colour)[: chance.choice([2, 2, 3])])
    plans = {side: chance.choice(FIVES) for side in game.sides}
    for turn in range(chance.randint(2, 50)):
        side = game.sides[turn % len(game.sides)]
        free = [space for space in SPACES if space.card and space not in game.chips]
        loose = [space for space, owner in game.chips.items() if owner != side and space not in game.locked]
        if not set(plans[side]) & set(free):
            plans[side] = chance.choice(FIVES)
        planned, luck = [space for space in plans[side] if space in free], chance.random()
        if game.winner:
            break
        if loose and luck < 0.07:
            game.push(Remove(side, chance.choice(loose)))
        elif turn and luck > 0.97:
            game.push(Pass(side))
        elif luck < 0.96 or not turn:  # Otherwise the side is left out, and the next plays out of turn.
            game.push(Place(side, chance.choice(planned if planned and chance.random() < 0.65 else free)))
    return game


def random_table(chance):
    game = random_game(chance)
    heads = chance.choice([count for count in HAND_SIZES if count % len(game.sides) == 0])
    seats = seat_in_order(chance.sample(NAMES, heads), game.sides)
    movers, to_play = follow_seats(game, seats)
    culprits = [Subject(seats[seat].side, seat) for seat in chance.choices(range(heads), k=chance.randint(0, 2))]
    return Situation(
        game,
        seats,
        to_play,
        movers,
        asker=chance.randrange(heads),
        quarter_turns=chance.randrange(4),
        fouls=tuple(Incident("Something was amiss.", (Subject(each.side),)) for each in culprits),
        penalties=tuple(Incident("Something was amiss.", (each,)) for each in culprits[:1]),
        wins={side: chance.randint(0, 2) for side in game.sides},
        teaching=chance.random() < 0.5,
    )


def random_meaning(chance, intent, stance, table):
    game, template = table.game, chance.choice(intent.templates[stance])
    threats = [threat.space for side in game.sides for threat in game.threats(side)]
    played = [move.space for move in game.moves if not isinstance(move, Pass)]
    space = chance.choice(chance.choice([played, played[-1:], threats or played, sorted(game.locked) or played]))

    def party():
        return chance.choice([*map(str, game.sides), f"@{chance.randrange(len(table.seats))}", "me", "us"])

    slots = {slot: str(chance.choice(numbers)) for slot, numbers in NUMBERS.items()} | {
        "who": party(),
        "whom": party(),
        "place": chance.choice([f"at {space}", str(space.card), str(chance.choice(CARDS))]),
        "area": chance.choice(AREAS),
        "way": chance.choice(["diagonal", "horizontal", "vertical"]),
        "bound": chance.choice(["exactly", "at least", "at most", "more than", "fewer than"]),
    }
    if "rank" in template.slots:
        slots["versus"] = str(chance.choice(NUMBERS["rank"]))
    return Meaning(intent.name, stance, 1.0, {slot: slots[slot] for slot in template.slots})
