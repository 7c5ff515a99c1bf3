from typing import Any

from poker_ai.shipping.hooks import PACKAGE


def pre_find_module_path(api: Any) -> None:
    """An editable install is on no path that PyInstaller searches."""
    api.search_dirs = [str(PACKAGE.parent)]
