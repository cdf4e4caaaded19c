import sys

project = "Sphinx"
html_theme = "furo"
extensions = ["myst_parser"]

sys.path.append(".")
extensions.append("exclusive_time_sphinx")
html_static_path = ["_static"]
html_js_files = ["exclusive-time.lazy.js"]
