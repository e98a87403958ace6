import pytest

from companion.answers import lesson, rulebook
from companion.ui import theme
from companion.ui.widgets.boxes import sized
from companion.ui.widgets.buttons import TextButton
from tests.companion.ui import tour
from tests.companion.ui.tablet import SIZES


def faults_at_every_size(tablet, name):
    for size in reversed(SIZES):
        tablet.resize(size)
        yield from (f"{name} at {size}: {fault}" for fault in tablet.layout_faults())


@pytest.mark.parametrize("visit", [tour.without_a_camera, tour.with_three_big_teams, tour.with_a_camera])
def test_no_screen_is_clipped_crowded_or_too_small_at_any_size(open_app, visit):
    assert [fault for tablet, name in visit(open_app) for fault in faults_at_every_size(tablet, name)] == []


def test_every_rule_and_every_step_of_the_lesson_fits_the_smallest_screen(tablet):
    tablet.resize((1024, 600))
    tablet.tap("Ask the rules", "Rulebook", rulebook()[0].title)
    for rule in rulebook():
        assert tablet.says(rule.text)
        assert tablet.layout_faults() == []
        tablet.tap("Next")
    tablet.tap("Back", "Back", "Lesson")
    for step in lesson():
        assert tablet.says(step.text)
        assert tablet.layout_faults() == []
        tablet.tap("Finish" if step is lesson()[-1] else "Next")
    assert tablet.says("Ask the rules")


def test_the_layout_check_notices_faults(tablet):
    tablet.screen.add_widget(sized(TextButton("Tiny", print), 30, 30))
    tablet.screen.add_widget(sized(TextButton("Wide", print), width=2 * theme.LONG_SIDE))
    tablet.settle()
    faults = " ".join(tablet.layout_faults())
    assert "'Tiny' is too small to touch" in faults
    assert "['Wide'] sticks out" in faults


@pytest.mark.parametrize(
    ("ink", "ground"),
    [
        *((ink, ground) for ink in (theme.CREAM, theme.MIST, theme.GOLD) for ground in (theme.PANEL, theme.RAISED)),
        *((look.bright, theme.PANEL) for look in theme.SIDES.values()),
        *((theme.CREAM, look.deep) for look in theme.SIDES.values()),
        (theme.INK, theme.GOLD),
        (theme.CARD_RED, theme.CREAM),
        (theme.CREAM, theme.CAUTION),
    ],
)
def test_text_has_the_contrast_that_wcag_asks_for(ink, ground):
    def luminance(colour):
        red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour[:3])
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    assert max(luminance(ink), luminance(ground)) / min(luminance(ink), luminance(ground)) >= 4.5


def test_each_colour_has_a_mark_of_its_own():
    assert len({look.mark for look in theme.SIDES.values()}) == 3
