"""The package as others get it. Each install is real, but borrows its dependencies from this environment."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from playwright.sync_api import expect

from tests.support.servers import ROOT, TOKEN, free_port, karzar_serve, running


@pytest.fixture
def checkout(tmp_path):
    """A repository that holds the files as they are now."""
    copy = tmp_path / "checkout"
    listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=ROOT, text=True)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Test"]):
        subprocess.run(["git", *command], cwd=copy, check=True)
    return copy


@pytest.fixture
def programs(tmp_path):
    """The programs folder of a new environment that lacks only our package."""
    folder = tmp_path / "env"
    venv.create(folder, with_pip=True)
    packages = sysconfig.get_path("purelib", vars={"base": str(folder)})
    # A .pth file adds the folder, but not the editable install that lies in it.
    (folder / packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    for shared in ("share", "etc"):
        shutil.copytree(f"{sys.prefix}/{shared}", folder / shared, ignore=shutil.ignore_patterns("karzar"))
    return folder / "bin"


def test_an_install_from_git_runs_the_app_from_any_folder(checkout, programs, visit):
    install = [programs / "python", "-m", "pip", "install", "-q", "--no-deps", "--ignore-installed"]
    subprocess.run([*install, f"git+{checkout.as_uri()}"], check=True)
    shutil.rmtree(checkout)
    assert list(programs.parent.glob("lib/*/site-packages/karzar_widgets/tutorials/*.ipynb"))
    with karzar_serve(program=[programs / "karzar"]) as server:
        page = visit(f"{server.url}#/step/karzar?step=end").ready().page
        expect(page.locator(".plot .scatterlayer .trace")).to_have_count(5)


def test_binders_steps_open_the_app_under_a_prefix(checkout, programs, visit, tmp_path, monkeypatch):
    home, port = tmp_path / "home", free_port()
    monkeypatch.setenv("PATH", str(programs), prepend=":")
    monkeypatch.setenv("PIP_IGNORE_INSTALLED", "1")
    subprocess.run(["env", f"HOME={home}", "binder/postBuild"], cwd=checkout, check=True)
    command = [
        programs / "python",
        "-m",
        "jupyterlab",
        "--no-browser",
        "--allow-root",
        "--ServerApp.base_url=/user/a/",
    ]
    with running(command, port, checkout, home) as server:
        visitor = visit(f"{server.url}user/a/?token={TOKEN}").ready()
        visitor.page.get_by_role("link", name="بازی گام‌به‌گام: نارو").click()
        assert "تفنگ فومی" in visitor.changing_sentence(lambda: visitor.tap("next"))
