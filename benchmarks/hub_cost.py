"""What each user costs a JupyterHub that runs our configuration. Linux only.

.venv/bin/python -m benchmarks.hub_cost
"""

import tempfile
from pathlib import Path

import click
from playwright.sync_api import Browser, sync_playwright

from benchmarks.measuring import cost_of, print_table
from tests.support.browser import launch
from tests.support.hub import jupyterhub, sign_in


def open_a_chart(browser: Browser, url: str, user: str) -> None:
    page = browser.new_context(viewport={"width": 360, "height": 640}).new_page()
    page.set_default_timeout(300_000)
    page.goto(url)
    sign_in(page, user)
    page.locator("[data-page]").wait_for()
    page.evaluate("location.hash = '/step/karzar?step=end'")
    page.locator(".plot .scatterlayer .trace").first.wait_for()


@click.command(help=__doc__)
@click.option("--users", type=click.IntRange(2, 30), default=5, show_default=True)
def main(users: int) -> None:
    names = [f"user{number}" for number in range(users)]
    with (
        tempfile.TemporaryDirectory() as homes,
        jupyterhub(set(names), Path(homes)) as hub,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        costs = [cost_of(hub)]
        for name in names:
            open_a_chart(browser, hub.url, name)
            costs.append(cost_of(hub))
    empty, first, last = costs[0], costs[1], costs[-1]
    further = [(end - start) / (users - 1) for start, end in zip(first, last, strict=True)]
    rows = {"Hub and proxy alone": empty, f"With {users} users": last, "Each user after the first": further}
    print_table(
        ["", "PSS", "CPU to get there"],
        [[title, f"{memory:.0f} MiB", f"{cpu:.1f} s"] for title, (memory, cpu) in rows.items()],
    )


if __name__ == "__main__":
    main()
