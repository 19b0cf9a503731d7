"""HTML that carries a viewer with all its frames, and a still picture for where no script runs."""

import base64
import hashlib
import zlib
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..rules.position import Position
from ..support.data import Data
from .pictures.svg import html_image

_MODULES = Path(__file__).parent.parent / "static" / "standalone"
_POLICY = (
    "default-src 'none'; script-src 'sha256-{}'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title} - Tilt Four</title>
<link rel="icon" href="data:,">
<style>
body {{ margin: 0; background: #e6ebf6; font: 14px system-ui, sans-serif }}
main {{ max-width: 760px; margin: clamp(0px, 4vw - 16px, 40px) auto; text-align: center }}
h1 {{ position: absolute; clip-path: inset(50%); font-size: 1px }}
img {{ max-width: 100%; margin: 8px 0 }}
@media (prefers-color-scheme: dark) {{ body {{ background: #0d111e }} }}
</style>
</head>
<body>
<main data-t4-page>
<h1>{title}</h1>
{viewer}
</main>
</body>
</html>
"""


class Embedding(NamedTuple):
    """Its HTML is all ASCII, so it survives being written in any encoding."""

    module: str  # of `js/src/standalone/`
    script: Data
    still: Position
    caption: str
    still_caption: str = ""  # in place of the position's own

    def fragment(self) -> str:
        (tag, code), data = viewer(self.module), packed(self.script)
        words = self.still_caption or self.still.caption()
        picture = html_image(self.still.to_svg(caption=words), words)
        # MathJax would take a name or a comment with dollar signs for a formula.
        return _ascii(
            f'<div class="tex2jax_ignore mathjax_ignore"><{tag} data-script="{data}">'
            f"{picture}<div>{escape(self.caption)}</div></{tag}></div>"
            f'<script type="module">{code}</script>'
        )

    def page(self, title: str) -> str:
        _, code = viewer(self.module)
        policy = _POLICY.format(base64.b64encode(hashlib.sha256(code.encode()).digest()).decode())
        return _PAGE.format(policy=policy, title=_ascii(escape(title)), viewer=self.fragment())


def packed(script: Data) -> str:
    """So no text can end an element, and no answer can be read off the source."""
    return base64.b64encode(zlib.compress(msgspec.json.encode(script), 9)).decode()


@cache
def viewer(module: str) -> tuple[str, str]:
    """The element's name, and the code that defines it.

    Each build has a name of its own, as one notebook may hold output from several releases.
    """
    code = (_MODULES / f"{module}.js").read_text(encoding="utf-8")
    tag = f"tiltfour-{hashlib.sha256(code.encode()).hexdigest()[:8]}"
    return tag, f'const TAG="{tag}";{code}'


def _ascii(html: str) -> str:
    return html.encode("ascii", "xmlcharrefreplace").decode()
