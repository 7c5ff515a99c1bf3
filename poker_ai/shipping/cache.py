"""What `bundle --web` keeps between runs, so that it fetches and compiles nothing twice."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from platformdirs import user_cache_path

from poker_ai.errors import BundleError


def cached(kind: str, made_from: Iterable[bytes], make: Callable[[Path], object]) -> Path:
    """Return a cache folder named by the hash of `made_from`.

    If it is missing, `make` fills a draft, which is then renamed into place.
    """
    home = Path(os.environ.get("POKER_AI_CACHE") or user_cache_path("poker-ai"))
    digest = hashlib.sha256(b"".join([hashlib.sha256(part).digest() for part in made_from])).hexdigest()
    folder = home / f"{kind}-{digest[:16]}"
    if folder.is_dir():
        return folder
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="draft-", dir=home) as scratch:
            (draft := Path(scratch, kind)).mkdir()
            make(draft)
            if not folder.is_dir():  # another `bundle` may have been quicker
                draft.rename(folder)
    except OSError as failure:
        raise BundleError(
            f"{home}: cannot be written: {failure.strerror}. Set POKER_AI_CACHE to another folder."
        ) from None
    for old in sorted(home.glob(f"{kind}-*"), key=os.path.getmtime)[:-2]:
        shutil.rmtree(old, ignore_errors=True)
    return folder
