import pytest

from companion.device import font_for
from companion.ui.fonts import left_to_right, runs


@pytest.mark.parametrize("text", ["[b]Zoë[/b]", "O'Neil; --", "Łukasz", "Даша", "Can’t…"])
def test_european_text_is_set_in_roboto_as_it_stands(text):
    assert runs(left_to_right(text)) == ((text, "Roboto", "Latn"),)


def test_suits_get_the_font_that_comes_with_kivy():
    assert runs("10♥")[1].font.endswith("DejaVuSans.ttf")


def test_each_script_in_a_line_gets_a_font_of_its_own():
    if font_for("小明") is None:
        pytest.skip("this system has no Chinese font")
    chinese, english, hindi = runs("小明 & राम")
    assert (chinese.font, english.font) == (str(font_for("小明")), "Roboto")
    assert (hindi.text, hindi.script) == ("राम", "Deva")


@pytest.mark.parametrize(
    ("text", "shown", "script"), [("שרה לוי to play", "יול הרש to play", "Hebr"), ("Bo & علي", "Bo & يلع", "Arab")]
)
def test_a_name_that_runs_right_to_left_reads_so_within_an_english_line(text, shown, script):
    assert left_to_right(text) == shown
    assert {run.script for run in runs(shown)} == {"Latn", script}
