"""Does before a visitor comes the importing and compiling that a first tap would wait for."""

from karzar_widgets.pages.routes import open_route

FIRST_PAGES = ("/", "/step/karzar")


def open_first_pages(routes: tuple[str, ...] = FIRST_PAGES) -> None:
    for route in routes:
        open_route(route).render("warm", in_app=True)
