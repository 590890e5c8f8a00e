"""Does a task of a lesson's picture in a browser."""

from playwright.sync_api import expect

from karzar_widgets.persian.numbers import digits


def do_picture(visitor, kind, task):
    """By keyboard."""
    page = visitor.page
    expect(page.locator(".board [data-picture]")).to_be_in_viewport(ratio=1)
    for move in kind(task).solution():
        dial, _, position = move.partition("=")
        if position:
            visitor.control("turn", dial).fill(position)
        else:
            visitor.control("touch", move).press("Enter")
    if wanted := kind.solved(task).wanted():
        visitor.control("number").fill(digits(wanted.answer))
        page.keyboard.press("Enter")
    expect(page.locator(".reply.solved, .named-rule")).to_be_in_viewport()
