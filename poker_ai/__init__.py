"""Poker NPCs for games. Everything that `__init__.pyi` exports is kept in every later release.

Each name is imported when it is first used, so a game pays only for the parts that it needs.
"""

import lazy_loader

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
