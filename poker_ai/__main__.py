"""`python -m poker_ai` is the `poker-ai` command."""

from poker_ai.cli import main

if __name__ == "__main__":
    main()
