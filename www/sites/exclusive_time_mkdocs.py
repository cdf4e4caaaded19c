"""A MkDocs hook that draws each exclusive-time block while the site is built. It runs the exclusive-time command."""

import posixpath
import re
import subprocess
from typing import Any

from mkdocs.exceptions import PluginError

FENCES = "pymdownx.superfences"
RELATIVE_ADDRESS = r' (src|baseline)="(?!/|[^/"]*:)'

file: Any = None
# Superfences swallows what a fence raises, or prints it as a crash, so mistakes wait for the page's end.
mistakes: list[str] = []


def on_config(config: Any) -> None:
    if FENCES not in config.markdown_extensions:
        config.markdown_extensions.append(FENCES)
    fence = {"name": "exclusive-time", "class": "exclusive-time", "format": draw, "validator": refuse_options}
    config.mdx_configs.setdefault(FENCES, {}).setdefault("custom_fences", []).append(fence)


def on_page_markdown(markdown: str, page: Any, **_: Any) -> None:
    global file
    file = page.file
    mistakes.clear()


def on_page_content(html: str, **_: Any) -> None:
    if mistakes:
        raise PluginError("\n".join(mistakes))


def refuse_options(language: str, options: dict[str, str], *_: Any) -> bool:
    mistakes.extend(f"{file.src_uri}: {name}: Options go on the block's first line, after a #." for name in options)
    return True


def draw(source: str, *_: Any, **__: Any) -> str:
    command = ["exclusive-time", "--fence", file.abs_src_path or file.src_uri]
    try:
        run = subprocess.run(command, input=source, capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        mistakes.append("The exclusive-time command is not on the PATH. Install it.")
        return ""
    if run.returncode:
        mistakes.append(run.stderr.strip())
    # A page may be served from a folder of its own, and the files beside its source are not.
    way_back = posixpath.relpath(*(posixpath.dirname(f"/{uri}") for uri in (file.src_uri, file.dest_uri)))
    return re.sub(RELATIVE_ADDRESS, lambda start: f"{start[0]}{way_back}/", run.stdout)
