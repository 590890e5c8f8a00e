"""Puts the site's files together."""

import base64
import gzip
import hashlib
import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from karzar_widgets.browser.assets import ASSETS, asset_bytes, bridge_script, joined
from karzar_widgets.export.site.folder import earlier_files, write_folder
from karzar_widgets.export.site.reels import REELS
from karzar_widgets.export.site.runtime import HERE, PACKAGE, Say, python_files
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.logs.deck_file import deck_text
from karzar_widgets.session.app import AppSession
from karzar_widgets.ui.rendering import page_styles, shared_styles, styled_folders

# The page around the app is the served app's.
SHELL = PACKAGE / "server/share/voila/templates/karzar"
VENDOR = PACKAGE / "browser/vendor"
PICTURES = ("icon-192.png", "icon-512.png")
FIRST_FILES = ("host.js", "shared.css", *(name for name in ASSETS if "plotly" not in name))
ABOUT = "کارزار و نارو را گام‌به‌گام یاد بگیر، سر میز از داور بپرس و احتمال و بلوف را تمرین کن."
MANIFEST = {
    "name": "بازی‌نامه",
    "description": ABOUT,
    "lang": "fa",
    "dir": "rtl",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "theme_color": "#141B3A",
    "background_color": "#141B3A",
    "icons": [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in (192, 512)
    ],
}


def write_site(folder: Path, deck: Deck | None, url: str, say: Say) -> int:
    """Returns the bytes that a phone keeps for offline use. `url` is where the site will be, if known."""
    earlier_files(folder)
    packed = {name: _gzipped(data) for name, data in (python_files(say) | _browser_files()).items()}
    say("Recording the first screens…")
    site: dict[str, Any] = {"deck": deck_text(deck) if deck else "", "reels": [], "files": {}}
    for name, reel in REELS.items():
        recording = reel.recorded(lambda: AppSession.with_deck(deck))
        packed[name] = recording.packed()
        paths = sorted({route.partition("?")[0] for route in recording.routes})
        site["reels"].append({"name": name, "paths": paths, "unless_stored": reel.unless_stored})

    files = {}
    for name, data in packed.items():
        # Not `.gz`, which some hosts would unpack on the way.
        address = f"files/{Path(name).name}-{hashlib.sha256(data).hexdigest()[:12]}.bin"
        site["files"][name], files[address] = {"url": address, "bytes": len(data)}, data
    files |= {name: (HERE / name).read_bytes() for name in PICTURES}
    files["manifest.json"] = json.dumps(MANIFEST, ensure_ascii=False).encode()

    # A host may rewrite a page, so that is known by its build and not by its hash.
    kept = {name: _integrity(data) for name, data in files.items()} | {"index.html": ""}
    build = hashlib.sha256(json.dumps([kept, _page(site, url, "")]).encode()).hexdigest()[:16]
    files["index.html"] = _page(site, url, build).encode()
    offline_bytes = sum(map(len, files.values()))
    worker = f"const SITE = {json.dumps({'build': build, 'files': kept})};\n".encode()
    files |= {
        "preview.jpg": (HERE / "preview.jpg").read_bytes(),
        "sw.js": worker + (HERE / "sw.js").read_bytes(),
    }
    licences = [HERE / "licences.txt", *sorted(VENDOR.glob("*LICENSE*"))]
    write_folder(folder, {"licences.txt": b"\n\n".join(map(Path.read_bytes, licences))} | files)
    return offline_bytes


def _browser_files() -> dict[str, bytes]:
    downloader = [HERE.parent / "model.js", HERE / "download.js"]
    host = [*downloader, HERE.parent / "recording.js", HERE / "install.js", HERE / "host.js"]
    texts = {
        # The block keeps the host's names apart from the bridge's.
        "host.js": f"{bridge_script()};\n{{\n{joined(host)}\n}}",
        "worker.js": joined([*downloader, HERE / "worker.js"]),
        "shared.css": shared_styles(),
        "styles.json": json.dumps({folder: page_styles((folder,)) for folder in styled_folders()}),
    }
    return {name: text.encode() for name, text in texts.items()} | {
        name: asset_bytes(name) for name in ASSETS
    }


def _page(site: dict[str, Any], url: str, build: str) -> str:
    templates = Environment(
        loader=FileSystemLoader([HERE, SHELL]), autoescape=True, undefined=StrictUndefined
    )
    loader = joined([HERE.parent / "model.js", HERE / "download.js"])
    return templates.get_template("index.html.j2").render(
        site=site, url=url, build=build, about=ABOUT, first_files=FIRST_FILES, loader=loader
    )


def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def _integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
