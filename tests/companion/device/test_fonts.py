from pathlib import Path

import pytest

from companion.device import font_for, fonts

CJK = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
LATIN = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


@pytest.fixture
def installed(monkeypatch, tmp_path):
    if not (CJK.exists() and LATIN.exists()):
        pytest.skip("Debian's fonts-noto-cjk and fonts-dejavu-core are not installed")
    (tmp_path / "damaged.ttf").write_bytes(b"no font")
    monkeypatch.setattr(fonts, "_installed", lambda: [tmp_path / "damaged.ttf", LATIN, CJK])
    fonts._best_font.cache_clear()
    yield
    fonts._best_font.cache_clear()


@pytest.mark.parametrize(
    ("name", "font"),
    [("O'Neil; --", None), ("Zoë", LATIN), ("Дима", LATIN), ("小明", CJK), ("Zoë & 민준", CJK), ("\U00013000", None)],
)
def test_a_name_gets_a_font_that_draws_it(installed, name, font):
    assert font_for(name) == font


def test_the_systems_folders_are_searched():
    if not CJK.exists():
        pytest.skip("Debian's fonts-noto-cjk is not installed")
    assert font_for("小明") == CJK
