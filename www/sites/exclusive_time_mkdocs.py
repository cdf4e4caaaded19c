"""A MkDocs hook that draws each exclusive-time block while the site is built. It runs the exclusive-time command."""

import subprocess
from pathlib import Path
from typing import Any

from pymdownx.superfences import SuperFencesException

FENCES = "pymdownx.superfences"
arguments: list[str] = []


def on_config(config: Any) -> None:
    if FENCES not in config.markdown_extensions:
        config.markdown_extensions.append(FENCES)
    fence = {"name": "exclusive-time", "class": "exclusive-time", "format": draw}
    config.mdx_configs.setdefault(FENCES, {}).setdefault("custom_fences", []).append(fence)


def on_page_markdown(markdown: str, page: Any, config: Any, **_: Any) -> None:
    served_from = Path(config.docs_dir, page.file.dest_uri).parent
    arguments[:] = ["--fence", page.file.abs_src_path or page.file.src_uri, "--base", str(served_from)]


def draw(source: str, *_: Any, **__: Any) -> str:
    try:
        run = subprocess.run(["exclusive-time", *arguments], input=source, capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        # Any other exception would be swallowed, and the block left as code.
        raise SuperFencesException("The exclusive-time command is not on the PATH. Install it.") from None
    if run.returncode:
        raise SuperFencesException(run.stderr.strip())
    return run.stdout
