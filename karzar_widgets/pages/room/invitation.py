"""How other phones reach a class or a table."""

from functools import cached_property

from markupsafe import Markup

from karzar_widgets.charts.qr import qr_svg
from karzar_widgets.ui.address import shared_address


class Invitation:
    def __init__(self, own_address: str, code: str) -> None:
        shared = shared_address(own_address)
        self.reaches_phones = bool(shared)
        # With only a loopback address, a second browser on this computer can still join.
        self.link = f"{shared or own_address}#/room/{code}"

    @cached_property
    def qr(self) -> Markup:
        return Markup(qr_svg(self.link))
