import json

import pytest

from tests.release.streams import DIGESTS, GAMES, digest_of, stream_of


@pytest.mark.parametrize("game", GAMES)
def test_play_changes_only_on_purpose(game):
    assert digest_of(stream_of(game)) == json.loads(DIGESTS.read_text())[game]
