"""A Sphinx extension that draws each exclusive-time block in HTML. It runs the exclusive-time command."""

import hashlib
import html
import re
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from docutils import nodes
from pygments.lexers import TextLexer
from sphinx.errors import SphinxError
from sphinx.util.osutil import relative_uri

RELATIVE_ADDRESS = r' (src|baseline)="(?!/|[^/"]*:)([^"]+)"'


def setup(app: Any) -> dict[str, bool]:
    # For the builders that keep a block as it is.
    app.add_lexer("exclusive-time", TextLexer)
    app.connect("doctree-read", watch_files)
    app.connect("doctree-resolved", draw_blocks)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def blocks_in(doctree: Any) -> list[Any]:
    return [block for block in doctree.findall(nodes.literal_block) if block.get("language") == "exclusive-time"]


def watch_files(app: Any, doctree: Any) -> None:
    """A page that names a log's file is built each time, since the file may have changed."""
    if any(re.search(r"\b(src|baseline)=", block.astext()) for block in blocks_in(doctree)):
        app.env.note_reread()


def draw_blocks(app: Any, doctree: Any, name: str) -> None:
    for block in blocks_in(doctree) if app.builder.format == "html" else []:
        page = Path(block.source or app.env.doc2path(name))
        figure = with_files_published(draw(block.astext(), page), page, app, name)
        block.replace_self(nodes.raw("", figure, format="html"))


def draw(text: str, page: Path) -> str:
    try:
        run = subprocess.run(["exclusive-time", "--fence", page], input=text, capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        raise SphinxError("The exclusive-time command is not on the PATH. Install it.") from None
    if run.returncode:
        raise SphinxError(run.stderr.strip())
    return run.stdout


def with_files_published(figure: str, page: Path, app: Any, name: str) -> str:
    """Sphinx copies no file that it does not know of, so the logs that are too long for the page go to _static."""

    def publish(attribute: re.Match[str]) -> str:
        log = (page.parent / unquote(urlsplit(html.unescape(attribute[2])).path)).read_bytes()
        address = f"_static/exclusive-time-{hashlib.sha256(log).hexdigest()[:16]}.log"
        Path(app.outdir, "_static").mkdir(parents=True, exist_ok=True)
        Path(app.outdir, address).write_bytes(log)
        return f' {attribute[1]}="{relative_uri(app.builder.get_target_uri(name), address)}"'

    return re.sub(RELATIVE_ADDRESS, publish, figure)
