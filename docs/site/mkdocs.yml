site_name: hexwar
site_description: A Python rules library for hex-and-counter wargames
docs_dir: ..
site_dir: ../../.site
exclude_docs: |
  /site/*
  !/site/style.css
use_directory_urls: false
hooks: [hooks.py]

theme:
  name: readthedocs
  highlightjs: false
  navigation_depth: 3
extra_css: [site/style.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [../../src]
          options:
            docstring_options: { warn_missing_types: false }
            docstring_section_style: list
            inherited_members: true
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

nav:
  - index.md
  - Play:
      - getting-started.md
      - board.md
      - terminal.md
      - play-by-mail.md
  - Build on it:
      - front-ends.md
      - events.md
      - pictures.md
      - bots.md
      - learning.md
      - core.md
  - Analyse:
      - analysis.md
      - simulation.md
      - studies.md
  - Test rules:
      - testing.md
      - house-rules.md
  - Bring your own game or charts:
      - own-charts.md
      - own-game.md
      - classic.md
      - tables.md
      - plugins.md
      - procedures.md
      - larger-games.md
  - Reference:
      - api.md
      - formats.md
      - benchmarks.md
  - The games:
      - games/salerno.md
      - games/june6.md
      - games/kasserine.md
      - games/sicily.md
      - games/noretreat.md
  - The project:
      - glossary.md
      - architecture.md
      - contributing.md
