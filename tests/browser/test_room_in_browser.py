import csv
import re
from collections import Counter
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HTTP_HOST
from tests.support.recovery import served_again
from tests.support.servers import free_port, karzar_serve
from tests.support.visitor import PROJECTOR


def shows(visitor, name, value):
    expect(visitor.page.locator(f"[data-{name}]")).to_have_attribute(
        f"data-{name}", str(value), timeout=90_000
    )


def drive(teacher, action="next", key=None):
    """Every move changes the step, or else what stands beside the board."""
    view = (
        "[document.querySelector('.progress').innerHTML, document.querySelector('.doing').innerText].join()"
    )
    before = teacher.page.evaluate(view)
    teacher.page.keyboard.press(key) if key else teacher.tap(action)
    teacher.page.wait_for_function(f"before => {view} !== before", arg=before)


def go_to(step, teacher, phones):
    while teacher.page.locator("[data-step]").get_attribute("data-step") != step:
        drive(teacher)
    for phone in phones:
        shows(phone, "step", step)


def guess(phones, values):
    for phone, value in zip(phones, values, strict=True):
        expect(phone.page.get_by_role("status")).not_to_contain_text("ثبت شد")
        phone.page.locator("input[data-action=guess]").fill(str(value))
        expect(phone.page.get_by_role("status")).to_contain_text("ثبت شد")


def drawn(teacher, traces):
    """The heights of each trace, once Plotly has drawn that many."""
    script = "n => (d => d?.length == n && d.map(trace => trace.y))(document.querySelector('.plot')?.data)"
    return teacher.page.wait_for_function(script, arg=traces).json_value()


def play_a_round(phones, turn):
    for phone in phones:
        phone.page.locator("[data-action=move]:enabled", has_text=f"دور {'۱۲'[turn % 2]}").first.click()


@pytest.mark.parametrize("is_cut", [False, True], ids=["held up", "cut"])
@pytest.mark.served
def test_a_guess_made_offline_is_not_filed_under_the_next_question(app, is_cut):
    held, links = [], []

    def relay(socket):
        far = socket.connect_to_server()
        link = SimpleNamespace(socket=socket, far=far, is_down=False)
        socket.on_message(lambda message: held.append((far, message)) if link.is_down else far.send(message))
        far.on_message(
            lambda message: held.append((socket, message)) if link.is_down else socket.send(message)
        )
        links.append(link)

    teacher = app("/room/new/bluff", PROJECTOR)
    room = teacher.page.locator("[data-room]").get_attribute("data-room")
    phone = app(f"/room/{room}", prepare=lambda page: page.route_web_socket(re.compile("."), relay))
    go_to("predict-1", teacher, [phone])
    links[-1].is_down = True
    go_to("predict-2", teacher, [])
    phone.page.locator("input[data-action=guess]").fill("10")
    phone.page.wait_for_timeout(2000)
    if is_cut:
        links[-1].socket.close()
    else:
        links[-1].is_down = False
        for end, message in held:
            end.send(message)
    expect(phone.page.get_by_text("نرسیده باشد" if is_cut else "ثبت نشد")).to_be_visible()
    shows(phone, "step", "predict-2")
    expect(phone.page.locator(".receipt")).not_to_contain_text("ثبت شد")
    shows(teacher, "answered", 0)


def test_a_teacher_and_three_phones_go_through_a_lesson_and_a_match(visit, tmp_path):
    port = free_port()
    url = f"http://{PLAIN_HTTP_HOST}:{port}/"
    received = []

    def overhear(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))

    def has_received(text):
        return any(text.encode() in frame for frame in received)

    with karzar_serve(port, data_dir=tmp_path):
        teacher = visit(f"{url}#/lessons/bluff?n=2&b=1", PROJECTOR).ready()
        teacher.tap("open-room")
        code = teacher.page.locator("[data-room]").get_attribute("data-room")
        link = teacher.page.locator("[data-link]").get_attribute("data-link")
        assert link == teacher.page.url == f"{url}#/room/{code}"
        phones = [visit(link, prepare=overhear).ready(), visit(f"{url}#/room").ready()]
        assert phones[1].flaws() == [] and not phones[1].page.evaluate("isSecureContext")
        phones[1].control("code").press_sequentially(code)
        shows(teacher, "joined", 2)
        assert teacher.flaws() == []

        drive(teacher, key="PageDown")
        go_to("predict-1", teacher, phones)
        phones.append(visit(link).ready())
        guess(phones, [10, 40, 40])
        phones[1].page.reload()
        expect(phones[1].page.locator("input[data-action=guess]")).to_have_value("40")
        shows(teacher, "answered", 3)
        shows(teacher, "joined", 3)
        assert phones[1].flaws() == []
        go_to("predict-2", teacher, phones)
        guess(phones, [75, 75, 75])
        assert has_received("predict-2") and not has_received("۳۳٫۳٪")
        expect(teacher.page.locator("[data-figure]")).to_have_count(0)

        drive(teacher)
        assert [count for count in drawn(teacher, 1)[0] if count] == [1, 2]
        for phone in phones:
            expect(phone.page.locator(".upshot")).to_contain_text("۳۳٫۳٪")
        assert has_received("۳۳٫۳٪")
        drive(teacher, "ask-again")
        guess(phones, [30, 30, 30])
        drive(teacher)
        assert [max(counts) for counts in drawn(teacher, 2)] == [2, 3]
        assert teacher.flaws() == []

        go_to("match", teacher, phones)
        play_a_round(phones, 0)
        teacher.tap("open", "steps")
        expect(teacher.control("jump", 0)).to_be_visible()
        assert teacher.flaws() == []
        teacher.tap("jump", teacher.page.locator("[aria-current=step]").get_attribute("data-value"))
        shows(teacher, "choices", 3)
        assert phones[0].flaws() == []

    with served_again(port, tmp_path, [teacher, *phones]):
        for visitor in (teacher, *phones):
            shows(visitor, "step", "match")
        play_a_round(phones, 1)
        for phone in phones:
            phone.tap("swap")
        play_a_round(phones, 2)
        play_a_round(phones, 3)
        for phone in phones:
            expect(phone.page.locator("[data-finished]")).to_be_visible()
        shows(teacher, "choices", 6)
        assert drawn(teacher, 2)[0] == [1, 1]

        go_to("pool", teacher, phones)
        for phone in phones:
            phone.tap("deal", 10)
        shows(teacher, "trials", 30)
        assert len(drawn(teacher, 4)[-1]) > 10
        assert teacher.flaws() == phones[0].flaws() == []

        go_to("check-1", teacher, phones)
        for phone in phones:
            phone.tap("pick")
        shows(teacher, "answered", 3)
        go_to("end", teacher, phones)
        shows(teacher, "joined", 3)
        with teacher.page.expect_download() as download:
            teacher.tap("csv")
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
        steps = Counter(row["گام"] for row in rows)
        assert steps == {"predict-1": 6, "predict-2": 3, "check-1": 3, "pool": 3, "match": 16}

        teacher.tap("open", "menu")
        teacher.tap("open", "delete")
        teacher.tap("delete")
        for phone in phones:
            expect(phone.page.get_by_role("alert")).to_contain_text("بسته شد")
