"""The files that the browser needs: the bridge's script, and the assets that it loads when it wants them."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
ASSETS = (
    "art/emblems.svg",
    "vendor/vazirmatn-arabic-wght-normal.woff2",
    "vendor/vazirmatn-latin-wght-normal.woff2",
    "vendor/plotly-cartesian.min.js",
)
MODULES = (
    "address.js",
    "shield.js",
    "notice.js",
    "share.js",
    "assets.js",
    "motion.js",
    "charts.js",
    "controls.js",
    "drag.js",
    "storage.js",
    "requests.js",
    "typing.js",
    "main.js",
)


def asset_bytes(name: str) -> bytes:
    return (FOLDER / name).read_bytes()


@cache
def bridge_script() -> str:
    """One module, since anywidget imports it from a blob, where relative imports fail."""
    # Tornado's own version hash, so that the template's preloads are the very URLs that the bridge asks for.
    versions = {name: hashlib.sha512(asset_bytes(name)).hexdigest() for name in ASSETS}
    sources = [FOLDER / "vendor/idiomorph.min.js", *(FOLDER / "bridge" / name for name in MODULES)]
    return f"const ASSET_VERSIONS = {json.dumps(versions)};\n{joined(sources)}"


def joined(modules: Iterable[Path]) -> str:
    """Our modules as one, in which each sees the others' names. Their lines of comment stay behind."""
    script = ";\n".join(module.read_text(encoding="utf-8") for module in modules)
    left_out = (r"import .*\n", r"export (?!default)", r" *// .*\n", r" */\*\*(?:[^*]|\*(?!/))*\*/\n")
    return re.sub(f"^(?:{'|'.join(left_out)})", "", script, flags=re.MULTILINE)
