# scripts/site.mjs gathers the pages, and builds them with this.
site_name: exclusive-time
docs_dir: pages
# Every page is a file, so the site needs nothing of its host.
use_directory_urls: false
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
validation:
  anchors: warn
  omitted_files: warn
hooks: [exclusive_time_mkdocs.py]
extra_javascript: [exclusive-time.lazy.js]
markdown_extensions:
  - tables
  - toc: { permalink: true }
nav:
  - Home: index.md
  - Open the page: app/index.html
  - self-time.md
  - Finding the time: [page.md, requests.md, recording.md, comparing.md]
  - Teaching: [teaching.md, programs.md]
  - Publishing: [embedding.md, figures.md]
  - Reference: [input.md, diagnostics.md, api.md, storage.md, performance.md, architecture.md, CHANGELOG.md]
