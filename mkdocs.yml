site_name: poker_ai
site_description: Poker NPCs for games
site_dir: build/manual
use_directory_urls: false
strict: true
hooks: [docs/site.py]
exclude_docs: "*.py\n__pycache__/"
validation: {omitted_files: warn, absolute_links: warn, unrecognized_links: warn, anchors: warn}

theme:
  name: material
  font: false  # so that the site asks nothing of any other
  features: [content.code.copy, navigation.sections]
  palette: {primary: green}
markdown_extensions: [tables, pymdownx.highlight, pymdownx.superfences]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: google
            filters: ["!^_", "!^model_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

nav:
  - index.md
  - tutorial.md
  - Guides:
      - In a game:
          - guides/adding-npcs.md
          - guides/hud.md
          - guides/saves.md
          - guides/tournaments.md
          - guides/perks.md
          - guides/coach.md
          - guides/components.md
          - guides/own-director.md
      - Opponents:
          - guides/play.md
          - guides/personalities.md
          - guides/bosses.md
          - guides/strategies.md
          - guides/characters.md
          - guides/ghosts.md
          - guides/talk.md
          - guides/arena.md
          - guides/fitting.md
      - Shipping:
          - guides/other-engines.md
          - guides/web.md
          - guides/shipping.md
          - guides/languages.md
  - Reference:
      - reference/terms.md
      - reference/api.md
      - reference/scenes.md
      - reference/events.md
      - reference/table.md
      - reference/cards.md
      - reference/solver.md
      - reference/histories.md
      - reference/files.md
      - reference/brain.md
      - reference/strength.md
      - reference/benchmarks.md
      - reference/reliability.md
      - reference/layout.md
