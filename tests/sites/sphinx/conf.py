project = "Sphinx"
extensions = ["myst_parser"]
html_theme = "furo"

html_static_path = ["_static"]
html_js_files = ["exclusive-time.js"]


def setup(app):
    from pygments.lexers import TextLexer

    app.add_lexer("exclusive-time", TextLexer)  # or Sphinx warns of an unknown language
