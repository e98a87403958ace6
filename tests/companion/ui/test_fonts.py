import pytest

from companion.device import font_for
from companion.ui.fonts import font_name, typeset


@pytest.mark.parametrize("text", ["[b]Zoë[/b]", "O'Neil; --", "Łukasz", "Даша", "Can’t…"])
def test_european_text_is_set_in_roboto_as_it_stands(text):
    assert typeset(text) == {"text": text, "font_name": "Roboto", "font_script_name": "Latn"}


def test_suits_get_the_font_that_comes_with_kivy():
    assert font_name("10♥").endswith("DejaVuSans.ttf")


def test_chinese_gets_a_font_of_the_systems():
    if font_for("小明") is None:
        pytest.skip("this system has no Chinese font")
    assert font_name("小明 to play") == str(font_for("小明"))


@pytest.mark.parametrize(
    ("text", "shown", "script"), [("שרה לוי to play", "יול הרש to play", "Hebr"), ("Bo & علي", "Bo & يلع", "Arab")]
)
def test_a_name_that_runs_right_to_left_reads_so_within_an_english_line(text, shown, script):
    assert (typeset(text)["text"], typeset(text)["font_script_name"]) == (shown, script)
