"""A Sphinx extension that draws each exclusive-time block in HTML. It runs the exclusive-time command."""

import subprocess
from pathlib import Path
from typing import Any

from docutils import nodes
from pygments.lexers import TextLexer
from sphinx.errors import SphinxError


def setup(app: Any) -> dict[str, bool]:
    # For the builders that keep a block as it is.
    app.add_lexer("exclusive-time", TextLexer)
    app.connect("doctree-resolved", draw_blocks)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def draw_blocks(app: Any, doctree: Any, name: str) -> None:
    for block in list(doctree.findall(nodes.literal_block)):
        if block.get("language") == "exclusive-time" and app.builder.format == "html":
            served_from = Path(app.srcdir, app.builder.get_target_uri(name) + "_").parent
            html = draw(block.astext(), block.source or app.env.doc2path(name), served_from)
            block.replace_self(nodes.raw("", html, format="html"))


def draw(text: str, page: str, served_from: Path) -> str:
    command = ["exclusive-time", "--fence", str(page), "--base", str(served_from)]
    try:
        run = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        raise SphinxError("The exclusive-time command is not on the PATH. Install it.") from None
    if run.returncode:
        raise SphinxError(run.stderr.strip())
    return run.stdout
