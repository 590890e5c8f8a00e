from playwright.sync_api import expect

from tests.support.browser import PLAIN_HTTP_HOST
from tests.support.recovery import served_again
from tests.support.servers import free_port, karzar_serve
from tests.support.visitor import PROJECTOR


def sees(visitor, selector):
    expect(visitor.page.locator(selector).first).to_be_visible(timeout=90_000)


def test_a_class_goes_to_its_table_and_back_through_a_restart(visit, tmp_path):
    port = free_port()
    url = f"http://{PLAIN_HTTP_HOST}:{port}/"
    with karzar_serve(port, data_dir=tmp_path):
        teacher = visit(f"{url}#/room/new/bluff", PROJECTOR).ready()
        code = teacher.page.locator("[data-room]").get_attribute("data-room")
        quick, slow = (visit(f"{url}#/room/{code}").ready() for _ in range(2))
        sees(teacher, "[data-joined='2']")
        teacher.tap("open", "menu")
        teacher.tap("split")
        quick.tap("skip")
        quick.tap("move", "bang")
        sees(quick, "[data-waiting='1']")
        assert teacher.flaws() == teacher.out_of_view() == []
    with served_again(port, tmp_path, [quick, slow, teacher]):
        sees(quick, "[data-waiting='1']")
        teacher.tap("watch")
        sees(teacher, "[data-watching]")
        teacher.tap("all-tables")
        teacher.tap("hurry-tables")
        sees(quick, "[data-mode=tell], [data-mode=ask]")
        teacher.tap("open", "end-tables")
        teacher.tap("end-tables")
        expect(teacher.sentence).to_contain_text("از ۱ نوبت بنگ گذاشت")
        sees(teacher, ".plot .bars")
        assert teacher.flaws() == teacher.out_of_view() == []
        for phone in (quick, slow):
            sees(phone, "[data-step=outcome]")
