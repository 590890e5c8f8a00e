"""The routes that we serve in our own way."""

import gzip
import mimetypes
from functools import cache

import tornado.web
from voila.tornado.handler import TornadoVoilaHandler

from karzar_widgets.widgets.assets import ASSETS, asset_bytes

A_YEAR = 365 * 24 * 3600


class PageHandler(TornadoVoilaHandler):
    async def get(self, path: str | None = None) -> None:
        # Reading it sets the cookie without which a closing tab's shutdown beacon is refused.
        _ = self.xsrf_token
        await super().get(path)


class AssetHandler(tornado.web.RequestHandler):
    """Compresses each asset once; doing it for each visitor would hold the server's one thread."""

    def get(self, name: str) -> None:
        if name not in ASSETS:
            raise tornado.web.HTTPError(404)
        self.set_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        if self.get_query_argument("v", None):
            self.set_header("Cache-Control", f"max-age={A_YEAR}, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_compressed(name))
        else:
            self.write(asset_bytes(name))


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(asset_bytes(name), compresslevel=6)
