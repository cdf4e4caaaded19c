project = "Sphinx"
extensions = ["myst_parser"]
html_theme = "furo"

html_static_path = ["_static"]
html_js_files = ["exclusive-time.js"]
suppress_warnings = ["misc.highlighting_failure"]  # Pygments does not know the language
