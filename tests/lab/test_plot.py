import io

import pytest
from matplotlib import font_manager

from poker_ai.errors import PokerError
from poker_ai.lab.arena.plot import draw, save_plot
from poker_ai.lab.arena.run import run_arena


@pytest.fixture(scope="module")
def result():
    return run_arena(["baseline", "random", "baseline"], 90, seed=1)


def test_each_line_ends_at_its_players_winnings_inside_a_band_as_wide_as_his_interval(result):
    winnings, styles = draw(result).axes
    for player, line, band in zip(
        result.players, winnings.get_lines()[:3], winnings.collections, strict=True
    ):
        ends = [y for x, y in band.get_paths()[0].vertices if x == 90]
        assert line.get_ydata()[-1] == pytest.approx(player.bb_per_100 * 0.9)
        assert max(ends) - min(ends) == pytest.approx(2 * player.ci95 * 0.9)
    assert [bars[0].get_width() for bars in styles.containers] == [p.style.vpip for p in result.players]


def test_a_name_is_drawn_as_text_and_never_as_a_formula(result, tmp_path):
    players = [player.model_copy(update={"name": r"_$\nonsense$ 猫"}) for player in result.players]
    save_plot(result.model_copy(update={"players": players}), tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.filterwarnings("error:Glyph .* missing")
def test_a_japanese_name_is_drawn_where_the_system_has_a_font(result):
    fonts = [
        file for file in font_manager.findSystemFonts() if "LastResort" not in file and "Emoji" not in file
    ]
    if not any(ord("さ") in font_manager.get_font(file).get_charmap() for file in fonts):
        pytest.skip("needs a Japanese font, such as fonts-wqy-microhei")

    def picture(name):
        players, png = [player.model_copy(update={"name": name}) for player in result.players], io.BytesIO()
        draw(result.model_copy(update={"players": players})).savefig(png, format="png", dpi=40)
        return png.getvalue()

    assert picture("さくら") != picture("たけし")


@pytest.mark.parametrize(("name", "message"), [("a.txt", "should end in"), ("no/a.png", "cannot be written")])
def test_a_bad_path_is_refused(result, tmp_path, name, message):
    with pytest.raises(PokerError, match=message):
        save_plot(result, tmp_path / name)
