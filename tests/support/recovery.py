"""Waits for pages that have lost their kernel or their server.

Such a page reloads itself. A test that reloads or reads it meanwhile races with that.
"""

from contextlib import ExitStack, contextmanager

from tests.support.servers import karzar_serve


@contextmanager
def coming_back(*visitors):
    """Ends when each page has reloaded itself, after what was done inside, and shows a screen."""
    for visitor in visitors:
        visitor.page.evaluate("window.isFromBefore = true")
    yield
    for visitor in visitors:
        visitor.page.wait_for_function("!window.isFromBefore && document.querySelector('[data-page]')")


@contextmanager
def served_again(port, data_dir, visitors):
    """Starts a server in the place of one that has stopped, and waits for that one's visitors."""
    with ExitStack() as stack:
        with coming_back(*visitors):
            stack.enter_context(karzar_serve(port, data_dir=data_dir))
        yield
