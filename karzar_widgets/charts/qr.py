"""A QR code to put in a page."""

from karzar_widgets.charts.theme import INK


def qr_svg(text: str) -> str:
    """Inline SVG that fills its box. It holds nothing of `text` but the code, and has no label of its own."""
    import segno

    # Phones' cameras do not read the micro codes that `segno.make` picks for a short text.
    code = segno.make_qr(text, error="m")
    svg = code.svg_inline(dark=INK, light="#fff", omitsize=True, svgclass="qr-code", lineclass=None)
    return svg.replace("<svg ", '<svg aria-hidden="true" shape-rendering="crispEdges" ', 1)
