from pathlib import Path

from poker_ai import cli


def test_every_subcommands_module_is_listed():
    modules = Path(cli.__file__).parent.glob("[!_]*.py")
    assert sorted(module.stem.replace("_", "-") for module in modules) == cli.COMMANDS
