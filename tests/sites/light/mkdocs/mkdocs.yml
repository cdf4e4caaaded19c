site_name: MkDocs Material
site_url: http://127.0.0.1/
theme:
  name: material
  font: false
  features: [navigation.instant, content.code.copy]
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
hooks: [exclusive_time_mkdocs.py]
extra_javascript: [exclusive-time.lazy.js]
