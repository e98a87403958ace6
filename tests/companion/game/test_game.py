import pytest

from companion.game import (
    Card,
    ChipLocked,
    Colour,
    CornerIsFree,
    Game,
    GameOver,
    NoSuchFive,
    NothingToRemove,
    NotInPlay,
    OwnChip,
    Pass,
    Pick,
    Place,
    Remove,
    Space,
    SpaceCovered,
    caveats,
)

BLUE, GREEN, RED = Colour
at = Space.parse


def spaces(codes):
    return tuple(map(at, codes.split()))


def played(codes, colour=BLUE, game=None):
    game = game or Game()
    for space in spaces(codes):
        game.push(Place(colour, space))
    return game


@pytest.mark.parametrize(
    ("chips", "score", "locked"),
    [
        ("B5 C5 D5 E5", 0, ""),
        ("B5 C5 D5 E5 F5", 1, "B5 C5 D5 E5 F5"),
        ("I2 H3 G4 F5", 1, "I2 H3 G4 F5"),
        ("I6 J6 A7 B7 C7", 0, ""),
        ("B5 C5 D5 E5 F5 G5 H5 I5", 1, "B5 C5 D5 E5 F5"),
        ("B5 C5 D5 E5 F5 G5 H5 I5 J5", 2, "B5 C5 D5 E5 F5 G5 H5 I5 J5"),
        ("D5 E5 F5 G5 H5 C5 B5 I5 J5", 1, "D5 E5 F5 G5 H5"),
        ("B5 C5 E5 F5 G5 D5", 1, "C5 D5 E5 F5"),
        ("B5 C5 D5 F5 G5 H5 E5", 1, "D5 E5 F5"),
        ("B5 C5 D5 E5 G5 H5 I5 F5", 1, "E5 F5"),
        ("B5 C5 D5 E5 G5 H5 I5 J5 F5", 2, "B5 C5 D5 E5 F5 G5 H5 I5 J5"),
        ("B5 C5 E5 F5 G5 D5 H5 I5 J5", 2, "B5 C5 D5 E5 F5 G5 H5 I5 J5"),
        ("J2 J3 J4 J5 I1 H1 G1 F1", 2, "J2 J3 J4 J5 I1 H1 G1 F1"),
    ],
)
def test_scoring(chips, score, locked):
    game = played(chips)
    assert (game.score[BLUE], game.locked) == (score, set(spaces(locked)))
    assert game.winner == (BLUE if score == 2 else None)


def test_opponents_share_a_corner():
    game = played("A9 A8 A7 A6", GREEN, played("B10 C10 D10 E10"))
    assert game.corners_used == {at("A10"): (BLUE, GREEN)}
    assert game.sequences[1].to_json() == {
        "colour": "green",
        "spaces": ["A6", "A7", "A8", "A9", "A10"],
        "corner": "A10",
    }


def test_three_sides_need_one():
    assert played("B5 C5 D5 E5 F5", RED, Game(Colour)).winner is RED


def test_a_removal_from_one_end_leaves_the_other_five():
    game = played("B5 C5 E5 F5 G5 D5")
    assert game.open_runs[0].fives == (spaces("B5 C5 D5 E5 F5"), spaces("C5 D5 E5 F5 G5"))
    assert game.push(Remove(GREEN, at("B5"))) == ()
    assert game.locked == set(spaces("C5 D5 E5 F5 G5")) and not game.open_runs


def test_a_pick_fixes_the_five_and_takes_no_turn():
    game = played("B5 C5 E5 F5 G5 D5")
    game.push(Pick(spaces("G5 F5 E5 D5 C5")))
    assert game.turn is GREEN and at("G5") in game.locked
    assert played("H5 I5 J5", game=game).score[BLUE] == 1


@pytest.mark.parametrize(
    ("move", "error"),
    [
        (Place(GREEN, at("B5")), SpaceCovered),
        (Place(GREEN, at("J1")), CornerIsFree),
        (Remove(GREEN, at("J1")), CornerIsFree),
        (Remove(GREEN, at("J2")), NothingToRemove),
        (Remove(BLUE, at("B8")), OwnChip),
        (Remove(GREEN, at("B5")), ChipLocked),
        (Place(RED, at("J2")), NotInPlay),
        (Pick(spaces("C5 D5 E5 F5 G5")), NoSuchFive),
    ],
)
def test_an_impossible_move_changes_nothing(move, error):
    game = played("B5 C5 D5 E5 F5 B8")
    before = (game.moves, game.board)
    with pytest.raises(error):
        game.push(move)
    assert (game.moves, game.board) == before


def test_the_game_ends_at_once_and_pop_reopens_it():
    game = played("J2 J3 J4 J5 I1 H1 G1 F1")
    with pytest.raises(GameOver):
        game.push(Pass(GREEN))
    assert game.pop() == Place(BLUE, at("F1"))
    assert (game.winner, game.turn) == (None, GREEN)
    assert game.at(3).score[BLUE] == 0 and game.score[BLUE] == 1


@pytest.mark.parametrize(
    ("row", "score", "doubt"), [("BBBBBBBB..", 1, False), (".BBBBBBBBB", 2, True), ("B" * 10, 2, True)]
)
def test_a_photo_scores_the_most_and_says_when_it_could_be_fewer(row, score, doubt):
    game = Game.from_board(["." * 10] * 4 + [row] + ["." * 10] * 5)
    assert game.score == {BLUE: score}
    assert bool(game.could_be_fewer) == doubt == any("isn't known" in note for note in caveats(game))


def test_a_board_full_of_one_colour():
    # Two on each row and column, and on the three longest diagonals each way; one on the other sixteen.
    assert Game.from_board(["G" * 10] * 10).score == {GREEN: 2 * 20 + 2 * 6 + 16}


def test_dead_cards():
    game, card = played("B1"), Card.parse("2S")
    assert game.open_spaces(card) == spaces("G9") and not game.dead_cards
    assert played("G9", GREEN, game).dead_cards == (card,)
    assert not game.is_dead(Card.parse("JS"))


def test_threats():
    game = played("C5 D5 E5 F5")
    assert [(str(threat.space), threat.wins) for threat in game.threats(BLUE)] == [("B5", False), ("G5", False)]
    played("G5 B1 C1 D1", game=game)
    assert [(str(threat.space), threat.wins) for threat in game.threats(BLUE)] == [("E1", True)]
    assert game.threats(GREEN) == ()
