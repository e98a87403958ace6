import pytest

from companion.table import Refused, Settings

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu", "Mo")


@pytest.mark.parametrize(("people", "players"), [(2, 2), (5, 4), (6, 6), (7, 6), (11, 10), (12, 12)])
def test_one_sits_out_where_the_sheet_says_so(people, players):
    settings = Settings.for_people(NAMES[:people])
    assert (settings.players, settings.sitting_out) == (players, NAMES[players:people])


@pytest.mark.parametrize(
    "seat",
    [
        lambda: Settings.for_people(NAMES[:1]),
        lambda: Settings.for_people(NAMES),
        lambda: Settings.for_people(["Grandma", " grandma"]),
        lambda: Settings.for_people(NAMES[:5], sitting_out="Mo"),
        lambda: Settings.for_people(NAMES[:4]).with_sitting_out("Ann"),
    ],
)
def test_a_seating_that_cannot_be_is_refused(seat):
    with pytest.raises(Refused):
        seat()


def test_whoever_sat_out_takes_the_seat_of_the_next_to_do_so():
    settings = Settings.for_people(NAMES[:5], sitting_out="bo").with_sitting_out("Cy")
    assert (settings.names, settings.sitting_out) == (("Ann", "Bo", "Di", "Ed"), ("Cy",))
