import pytest

from poker_ai import PokerError

pygame = pytest.importorskip("pygame")

from poker_ai.views.window import Skin, TableView  # noqa: E402

PINK, LIME = (255, 0, 255), (0, 255, 0)


def picture(colour):
    surface = pygame.Surface((40, 60))
    surface.fill(colour)
    return surface


@pytest.fixture
def table(sit, advance):
    return advance(sit(), "turn")


def drawn(sitting, skin=None, said=None):
    view, screen = TableView(sitting.world, sitting.hud, skin), pygame.Surface((1100, 640))
    if said:
        sitting.world.bus.emit("poker.say", {"playerId": "npc0", "text": said})
    view.update(1)
    view.draw(screen)
    view.close()
    return view, screen


def count(screen, colour):
    return pygame.mask.from_threshold(screen, colour, (12, 12, 12)).count()


def test_an_empty_skin_is_the_usual_look(table):
    assert pygame.image.tobytes(drawn(table, Skin())[1], "RGB") == pygame.image.tobytes(
        drawn(table)[1], "RGB"
    )


def test_colours_and_card_backs_show(table, tmp_path):
    pygame.image.save(picture(LIME), tmp_path / "back.png")
    _, usual = drawn(table)
    _, screen = drawn(table, Skin(colours={"felt": "#ff00ff"}, card_back=tmp_path / "back.png"))
    assert count(usual, PINK) == count(usual, LIME) == 0
    assert count(screen, PINK) > 5000 and count(screen, LIME) > 2000


def test_a_portrait_follows_the_mood(table):
    skin = Skin(portraits={"Doc": {"calm": picture(PINK), "tilted": picture(LIME)}})
    assert count(drawn(table, skin)[1], PINK) > 500
    table.world.bus.emit("poker.setMood", {"playerId": "npc0", "mood": "tilted"})
    screen = drawn(table, skin)[1]
    assert count(screen, LIME) > 500 and not count(screen, PINK)


def test_a_font_changes_the_letters(table):
    matplotlib = pytest.importorskip("matplotlib")
    skin = Skin(font=f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSerif.ttf")
    assert pygame.image.tobytes(drawn(table, skin)[1], "RGB") != pygame.image.tobytes(drawn(table)[1], "RGB")


def test_buttons_that_are_left_out_neither_show_nor_answer_their_key(table):
    usual, bare = drawn(table)[0], drawn(table, Skin(buttons=[]))[0]
    assert {"hint", "Pot"} <= set(usual.buttons) - set(bare.buttons) and {"fold", "call", "raise"} <= set(
        bare.buttons
    )
    assert not bare.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_h, unicode="h", mod=0))


@pytest.mark.parametrize("said", ["Evening.", "word " * 200, "語" * 300, "\x00\n\x1b[2J"])
def test_talk_is_drawn_in_a_bubble(table, said):
    skin = Skin(colours={"paper": PINK})
    assert count(drawn(table, skin, said)[1], PINK) > count(drawn(table, skin)[1], PINK) + 400


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"colours": {"flet": "red"}}, "felt"),
        ({"colours": {"felt": "reddish"}}, "reddish"),
        ({"font": __file__}, "as a font"),
        ({"card_back": "missing.png"}, "missing.png"),
        ({"portraits": {"Doc": {"glum": "x.png"}}}, "glum"),
        ({"buttons": ["fold"]}, "hint"),
        ({"buttons": "hint"}, "list"),
    ],
)
def test_a_mistake_is_named(given, named):
    with pytest.raises(PokerError, match=named):
        Skin(**given)
