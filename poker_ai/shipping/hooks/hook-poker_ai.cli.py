from poker_ai.shipping.hooks import OPTIONAL, modules

hiddenimports = modules(command=True)
excludedimports = [*OPTIONAL, "poker_ai.shipping"]  # a frozen command has no Python to bundle
