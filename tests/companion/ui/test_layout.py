import pytest

from companion.answers import rulebook
from companion.presenter.blocks import Button
from companion.ui import theme
from companion.ui.widgets.boxes import sized
from companion.ui.widgets.buttons import ButtonView
from companion.ui.widgets.text import Fitted, Words
from tests.companion.ui import tour
from tests.companion.ui.tablet import PHONES, SIZES

#: Both phones, and the tablet with the narrowest column, on which the tour goes on.
TIGHTEST = [*PHONES, SIZES[0]]


def faults_at(sizes, tablet, name):
    moment = tablet.moment and tablet.shell.flash.flash
    for size in sizes:
        tablet.resize(size)
        if moment:
            tablet.shell.show_flash(moment)
            tablet.settle()
        yield from (f"{name} at {size}: {fault}" for fault in tablet.layout_faults())


@pytest.mark.parametrize(
    ("visit", "sizes"),
    [
        (tour.with_twelve_long_names, SIZES[::-1]),
        (tour.by_touch, TIGHTEST),
        (tour.with_a_camera, TIGHTEST),
        (tour.through_the_lesson, PHONES),
    ],
    ids=["twelve long names", "by touch", "with a camera", "the lesson"],
)
def test_no_screen_is_clipped_crowded_or_too_small(open_app, visit, sizes):
    assert [fault for tablet, name in visit(open_app) for fault in faults_at(sizes, tablet, name)] == []


def test_every_rule_fits_a_phone(open_app):
    tablet = open_app(size=PHONES[0])
    tablet.tap("Menu", "Rulebook", "Read from the start")
    for rule in rulebook():
        assert tablet.says(rule.text)
        assert tablet.layout_faults() == []
        tablet.tap("Done" if rule is rulebook()[-1] else "Next")


def test_what_a_tap_asks_for_on_a_phone_needs_no_scrolling(open_app):
    tablet = open_app(size=PHONES[0])
    tablet.tap("Players")
    tablet.type("Ann", "Tom", "Grandma", "Dave", "Mia", "Raj", "Bo", "Cy", "Di", "Ed")
    tablet.tap("Tom")
    assert tablet.shows_whole("Not playing")


def test_many_words_are_not_squeezed_beside_their_buttons(open_app):
    tablet = open_app(size=PHONES[0])
    tablet.score_by_touch("B4 B6 C4 C6 D4 D6 F4 A9 G4 H9 E4")
    (words,) = [it for it in tablet.widgets(Words) if "More than five" in it.text]
    assert words.width > 0.8 * tablet.shell.width


def test_the_layout_check_notices_faults(tablet):
    view = tablet.shell.view
    view.add_widget(sized(ButtonView(Button("Tiny"), print), 30, 30))
    view.add_widget(sized(ButtonView(Button("Wide"), print), width=2 * theme.LONG_SIDE))
    view.add_widget(sized(Fitted("Far too many words for this room", theme.TITLE), 60, 30))
    tablet.settle()
    faults = " ".join(tablet.layout_faults())
    assert "'Tiny' is too small to touch" in faults
    assert "['Wide'] sticks out" in faults
    assert "room' is clipped" in faults


@pytest.mark.parametrize(
    ("ink", "ground"),
    [
        *((ink, ground) for ink in (theme.CREAM, theme.MIST, theme.GOLD) for ground in (theme.PANEL, theme.RAISED)),
        *((style.bright, theme.PANEL) for style in theme.SIDES.values()),
        *((theme.CREAM, fill) for fill in theme.FILLS.values()),
        *((ink, theme.NIGHT) for ink in theme.INKS.values()),
        (theme.INK, theme.GOLD),
        (theme.CARD_RED, theme.CREAM),
    ],
)
def test_text_has_the_contrast_that_wcag_asks_for(ink, ground):
    def luminance(colour):
        red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour[:3])
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    assert max(luminance(ink), luminance(ground)) / min(luminance(ink), luminance(ground)) >= 4.5


def test_each_colour_has_a_mark_of_its_own():
    assert len({style.mark for style in theme.SIDES.values()}) == 3
