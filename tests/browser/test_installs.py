"""The package as others get it. Dependencies are downloaded once, into a teacher's folder of wheels."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from playwright.sync_api import expect

from tests.support.servers import ROOT, TOKEN, free_port, karzar_serve, running

STEPPER = "#/step/karzar?step=end"


@pytest.fixture(autouse=True)
def nothing_from_this_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("JUPYTER_PATH", raising=False)


def copy_checkout(copy):
    """A repository that holds the files as they are now."""
    listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=ROOT, text=True)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Test"]):
        subprocess.run(["git", *command], cwd=copy, check=True)
    return copy


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    folder, checkout = tmp_path_factory.mktemp("wheels"), copy_checkout(tmp_path_factory.mktemp("checkout"))
    command = [sys.executable, "-m", "pip", "wheel", "-q", "-w", folder, "-r", "binder/requirements.txt", "."]
    subprocess.run(command, cwd=checkout, check=True)
    shutil.rmtree(checkout)
    return folder


@pytest.fixture
def programs(tmp_path):
    """The programs folder of a new environment that holds only pip."""
    venv.create(tmp_path / "env", with_pip=True)
    yield tmp_path / "env" / "bin"
    shutil.rmtree(tmp_path / "env")


def install_offline(programs, wheels, *wanted):
    """With no settings of this machine's either, which might name other folders of wheels."""
    pip = [programs / "python", "-m", "pip", "--isolated", "install", "-q", "--no-compile"]
    command = [*pip, "--no-index", "--find-links", wheels, *wanted]
    subprocess.run(command, env={**os.environ, "PIP_CONFIG_FILE": os.devnull}, check=True)


def expect_chart(visitor):
    expect(visitor.ready().page.locator(".plot .scatterlayer .trace")).to_have_count(5)


def test_a_folder_of_wheels_installs_with_no_index_and_serves_a_class(wheels, programs, visit):
    install_offline(programs, wheels, "karzar-widgets")
    with karzar_serve(program=[programs / "karzar"], arguments=["--classroom", 1]) as server:
        expect_chart(visit(server.url + STEPPER))


def test_binders_steps_open_the_app_under_a_prefix(wheels, programs, visit, tmp_path, monkeypatch):
    checkout, home, port = copy_checkout(tmp_path / "checkout"), tmp_path / "home", free_port()
    install_offline(programs, wheels, "-r", checkout / "binder" / "requirements.txt")
    monkeypatch.setenv("PATH", str(programs), prepend=":")
    subprocess.run(["env", f"HOME={home}", "binder/postBuild"], cwd=checkout, check=True)
    command = [programs / "jupyter-lab", "--no-browser", "--allow-root", "--ServerApp.base_url=/user/a/"]
    with running(command, port, checkout, home) as server:
        visitor = visit(f"{server.url}user/a/?token={TOKEN}").ready()
        visitor.page.goto(visitor.page.url.partition("#")[0] + STEPPER)
        expect_chart(visitor)
        visitor.changing_sentence(lambda: visitor.tap("back"))


def test_an_install_from_git_runs_the_app_from_any_folder(programs, visit, tmp_path):
    checkout, folder = copy_checkout(tmp_path / "checkout"), programs.parent
    # To save time it borrows dependencies: a .pth file adds their folder, but not its editable install.
    packages = sysconfig.get_path("purelib", vars={"base": str(folder)})
    (folder / packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    for shared in ("share", "etc"):
        shutil.copytree(f"{sys.prefix}/{shared}", folder / shared, ignore=shutil.ignore_patterns("karzar"))
    install = [programs / "python", "-m", "pip", "install", "-q", "--no-deps", "--ignore-installed"]
    subprocess.run([*install, f"git+{checkout.as_uri()}"], check=True)
    shutil.rmtree(checkout)
    assert list(folder.glob("lib/*/site-packages/karzar_widgets/tutorials/*.ipynb"))
    with karzar_serve(program=[programs / "karzar"]) as server:
        expect_chart(visit(server.url + STEPPER))
