"""Getting a game to its players: a stand-alone `serve`, a folder for the web, and PyInstaller's hooks."""
