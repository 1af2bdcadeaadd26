"""What a widget leaves in a saved notebook: its last picture, and how to bring the controls back.

The picture is a second output, under the widget. The widget hides it for as long as it has a kernel. That output also
carries page.js, since a widget itself can run no script.
"""

import html
from pathlib import Path
from typing import Any

from ...plots.style import picture_bundle
from .controls import as_html

LIVE = "fairdrop-live"

# In JupyterLab, a widget with no kernel is an error message, or else controls that ignore what is typed.
_WITHOUT_A_KERNEL = f"""
.jp-OutputArea-child:has(+ .jp-OutputArea-child .fairdrop-saved) .jp-OutputArea-output:not(:has(.{LIVE})),
.{LIVE}.jupyter-widgets-disconnected {{ display: none }}
.jp-OutputArea-child:has(.{LIVE}.jupyter-widgets-disconnected) + .jp-OutputArea-child .fairdrop-saved {{
    display: block
}}
"""
_SCRIPT = Path(__file__).with_name("page.js").read_text("utf-8")
_WAKE = "This is what the widget last showed. To get its controls back, choose <b>Run ▸ Run All Cells</b>."


def hiding_rule(widget_id: str) -> str:
    return f".fairdrop-saved-{widget_id} {{ display: none }}"


def saved_picture(widget_id: str, png: bytes, alt: str, problem: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and metadata of that second output. A widget that has drawn nothing yet leaves its `problem`."""
    if png:
        data, metadata = picture_bundle(png, alt)
        content = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{html.escape(alt)}">'
    else:
        data = {"text/plain": problem}
        metadata = {}
        content = as_html(problem, problem=True)
    classes = f"fairdrop-saved fairdrop-saved-{widget_id}"
    data["text/html"] = f'<style>{_WITHOUT_A_KERNEL}</style><div class="{classes}"><p>{_WAKE}</p>{content}</div>'
    data["text/html"] += f"<script>{_SCRIPT}</script>"
    return data, metadata
