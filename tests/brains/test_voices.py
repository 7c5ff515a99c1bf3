import json
from collections import Counter

import pytest

from poker_ai import PokerAI, PokerError, load_scene
from poker_ai.brains.character.cast import CAST
from poker_ai.brains.character.topics import TOPICS
from poker_ai.brains.character.voice import FOLDER, read_voice, shipped_voice
from poker_ai.brains.sentences import PLAIN_MANNER
from poker_ai.language.placeholders import placeholders
from tests.game.story.test_talk import cast
from tests.tables import scene_of


@pytest.mark.parametrize("name", CAST)
def test_a_shipped_voice_is_sound_and_has_every_topic_and_reason(name):
    voice = read_voice(FOLDER / f"{name}.toml")
    assert voice.lines == shipped_voice(name).lines and set(voice.lines) == {*TOPICS, *PLAIN_MANNER}
    for code, plain in PLAIN_MANNER.items():
        assert all(set(placeholders(text)) == set(placeholders(plain)) for text in voice.lines[code]), code


def test_no_two_voices_share_a_line_of_talk():
    lines = Counter(text for name in CAST for topic in TOPICS for text in shipped_voice(name).lines[topic])
    assert [text for text, count in lines.items() if count > 1] == []


def test_each_personality_explains_itself_in_its_own_manner():
    log = cast(voiced=False)
    for _ in range(40):
        log.emit("dealRequest")
    said = Counter(each.reasoning.summary.rpartition(". ")[2] for each in log.all("reasoning"))
    assert sum(count for _, count in said.most_common(5)) < 0.35 * said.total()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[talk.bad_beat]\nself = ["{nmae}!"]', "{nmae}"),
        ('[talk.bad_beat]\nself = ["{name.__class__}"]', "{name.__class__}"),
        ('[talk.bad_beat]\nself = ["{name[0]}"]', "{name[0]}"),
        ('[talk.bad_beat]\nself = ["{name:>999999999}"]', "{name:>999999999}"),
        ('[talk.bad_beat]\nself = ["{name!r}"]', "{name!r}"),
        ('[talk.bad_beat]\nself = ["{}"]', "{}"),
        ('[talk.bad_beat]\nself = ["{name"]', "no partner"),
        ('[talk.mood]\ncalm = ["I had {holding}."]', "{holding}"),
        ('[reasons.move]\nfold = ["{equity}"]', "{equity}"),
        ('[talk.bad_beet]\nself = ["Ow."]', "bad_beat.self"),
        ('[talk.bad_beat]\nself = "Ow."', "list"),
        ('base = "rok"', "rock"),
        ("talkative = 2", "talkative"),
        ("[talk", "not TOML"),
        ("", "empty"),
    ],
)
def test_a_mistake_in_a_voice_is_named_when_it_is_loaded(tmp_path, text, named):
    (tmp_path / "doc.toml").write_text(text)
    with pytest.raises(PokerError) as refusal:
        PokerAI(voice=tmp_path / "doc.toml")
    assert named in str(refusal.value) and "doc.toml" in str(refusal.value)


def test_a_scene_finds_a_voice_beside_itself_and_the_base_has_the_rest(tmp_path):
    (tmp_path / "doc.toml").write_text('base = "Rock"\n[talk.idle]\ntable = ["Dry year."]')
    (tmp_path / "scene.json").write_text(json.dumps(scene_of([50, 50], {"voice": "doc.toml"})))
    lines = load_scene(tmp_path / "scene.json").entity("Brain")[PokerAI].voice.lines
    assert lines == {**shipped_voice("rock").lines, "idle.table": ["Dry year."]}
