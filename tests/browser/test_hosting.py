"""The app past one laptop: under a prefix, behind real proxies, and on a real JupyterHub."""

from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.hub import jupyterhub, sign_in
from tests.support.proxies import hub_proxy, hub_proxy_command, nginx, nginx_program
from tests.support.recovery import coming_back
from tests.support.servers import karzar_serve, wait_until
from tests.support.tab import is_held, named_in

LOADED_FONTS = "[...document.fonts].filter((font) => font.family == 'Vazirmatn' && font.status == 'loaded')"
STEPPER = "#/step/karzar?players=5&seed=31&step=end"


def need(proxy):
    if not {hub_proxy: hub_proxy_command, nginx: nginx_program}[proxy]():
        pytest.skip(f"{proxy.__name__} could not be installed")


def watch_assets(answers):
    """A refused asset comes over the kernel instead, so the page alone would hide a broken route."""

    def note(response):
        if "/karzar/static/" in response.url:
            answers.append((response.url.partition("?")[0].rpartition("/")[2], response))

    return lambda page: page.on("response", note)


def expect_chart_and_fonts(page, answers):
    expect(page.locator(".plot .scatterlayer .trace")).to_have_count(5)
    page.wait_for_function(f"{LOADED_FONTS}.length == 2")
    assert {response.status for _, response in answers} == {200}
    assert dict(answers)["plotly-cartesian.min.js"].header_value("Content-Encoding") == "gzip"


@pytest.fixture(scope="module")
def prefixed():
    with karzar_serve(arguments=["--base-url", "/karzar/"]) as server:
        yield server


@pytest.mark.parametrize("proxy", [nginx, hub_proxy])
def test_the_app_works_under_a_prefix_behind_a_proxy(prefixed, visit, proxy):
    need(proxy)
    answers = []
    with proxy(prefixed.port) as front:
        visitor = visit(f"{front.url}karzar/{STEPPER}", prepare=watch_assets(answers)).ready()
        expect_chart_and_fonts(visitor.page, answers)
        here = visitor.changing_sentence(lambda: visitor.tap("back"))
        assert all(
            url.startswith(f"{front.url}karzar/") for url in visitor.requests if url.startswith("http")
        )

        (kernel,) = prefixed.kernels()
        with coming_back(visitor):
            kernel.kill()
        expect(visitor.sentence).to_have_text(here)

        id = named_in(visitor.page.content(), "kernelId")
        assert is_held(prefixed, id, "/karzar/")
        visitor.page.goto("about:blank")
        wait_until(lambda: not is_held(prefixed, id, "/karzar/"))


def kernels_of(hub, user):
    found = []
    for process in psutil.Process(hub.process.pid).children(recursive=True):
        with suppress(psutil.Error):
            if "ipykernel_launcher" in process.cmdline() and process.environ()["JUPYTERHUB_USER"] == user:
                found.append(process)
    return found


def test_a_hub_takes_each_of_two_users_straight_to_an_app_of_their_own(visit, tmp_path):
    def enter(user, **options):
        visitor = visit(front.url, **options)
        sign_in(visitor.page, user)
        expect(visitor.page.locator("[data-page='/']")).to_be_visible(timeout=180_000)
        assert visitor.page.url.startswith(f"{front.url}user/{user}/voila/render/")
        return visitor

    need(hub_proxy)
    need(nginx)
    edited = tmp_path / "sara" / "karzar"
    edited.mkdir(parents=True)
    for name in ("app.ipynb", "01-karzar.ipynb"):
        (edited / name).write_text("her own")
    answers = []
    with jupyterhub({"sara", "omid"}, tmp_path) as hub, nginx(hub.port, "/") as front:
        sara, omid = enter("sara", prepare=watch_assets(answers)), enter("omid")
        assert (edited / "01-karzar.ipynb").read_text() == "her own"
        assert (tmp_path / "omid" / "karzar" / "01-karzar.ipynb").exists()

        saras_app = sara.page.url.partition("#")[0]
        sara.page.goto(saras_app + STEPPER)
        expect_chart_and_fonts(sara.page, answers)
        here = sara.changing_sentence(lambda: sara.tap("back"))
        expect(omid.page.locator("[data-page='/']")).to_be_visible()

        (kernel,) = kernels_of(hub, "sara")
        with coming_back(sara):
            kernel.kill()
        expect(sara.sentence).to_have_text(here)

        assert len(kernels_of(hub, "omid")) == 1
        assert omid.page.goto(saras_app).status == 403
        wait_until(lambda: not kernels_of(hub, "omid"))
        sara.page.goto("about:blank")
        wait_until(lambda: not kernels_of(hub, "sara"))
