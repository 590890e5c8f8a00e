"""The courses, without a browser."""

import json
import re
from html import unescape
from itertools import permutations

import pytest

from karzar_widgets import Course
from karzar_widgets.content.rulebook import find_book, rulebook
from karzar_widgets.content.wording import fill
from karzar_widgets.courses.exercises import Exercise
from karzar_widgets.courses.progress import Progress
from karzar_widgets.courses.syllabus import BOOKS, chapters
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route
from karzar_widgets.ui.storage import Storage
from tests.support.courses import exercise_route
from tests.support.thumb import Thumb

CHAPTERS = [chapter for book in BOOKS for chapter in chapters(book).values()]
PATHS = {"/learn/karzar/quick": 0, "/learn/naro/quick/sheriff": 1, "/learn/naro/quick/box": 1}
every_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.route)


def html(page):
    return page.render("test", in_app=True)


def answer(page, rightly):
    question = page.question
    if question.is_ordering:
        values = question.right if rightly else question.right[::-1]
    else:
        values = [option.value for option in question.options if (option.value in question.right) is rightly][
            :1
        ]
    for value in values:
        page.act("answer", value)
    assert page.outcome.is_right is rightly


def check_screen(page):
    words = page.sentence.striptags()
    assert 4 <= len(words.split()) <= 35 and not re.search("[A-Za-z0-9]", words), words
    assert page.rule.title and html(page).count("data-narration") == 1


def walk(page):
    """Answers each question wrongly, watches it play out, retries, and answers rightly."""
    while page.script:
        check_screen(page)
        if page.question:
            assert page.question.is_fair
            asked = html(page)
            answer(page, rightly=False)
            while not page.is_played_out:
                check_screen(page)
                page.act("next")
            assert 'data-action="retry"' in html(page)
            page.act("retry")
            assert html(page) == asked
            answer(page, rightly=True)
            check_screen(page)
        page.act("next")
    return html(page)


def test_the_courses_list_all_their_chapters():
    assert [html(open_route(f"/learn/{book}")).count("data-chapter=") for book in BOOKS] == [16, 10]


def test_every_rule_is_taught_by_an_idea_of_some_chapter():
    """An idea teaches the rule on its chip, and those that it lists under `also`."""
    taught = set()
    for chapter in CHAPTERS:
        for at, screen in enumerate(chapter.screens):
            if "say" in screen:
                taught |= {open_route(f"{chapter.route}?at={at}").rule.id, *screen.get("also", [])}
    assert set(rulebook()) - taught == set()
    assert taught <= {id for book in BOOKS for id in find_book(book).entries}


def every_screen():
    for route in (*(chapter.route for chapter in CHAPTERS), *PATHS):
        yield from (open_route(f"{route}?at={at}") for at in range(open_route(route).length))


def test_an_idea_that_teaches_a_ruling_of_ours_says_so():
    """On its chip, or in its sentence when the chip is another rule's."""
    mixed = [
        page
        for page in every_screen()
        if page.rule.standing != "ruling"
        and any(rulebook()[rule].standing == "ruling" for rule in page.script.get("also", []))
    ]
    assert {"/learn/karzar/quick?players=5&at=13", "/learn/naro/quick/sheriff?players=5&at=4"} < {
        page.route for page in mixed
    }
    assert [page.route for page in mixed if "به برداشت ما" not in page.sentence] == []


def names_the_answer(page):
    said, script = page.sentence.striptags(), page.script
    if script["answers"] in ("yes-no", "text"):
        # No word stands for these, so the sentence must be about whoever or whatever was asked about.
        return "because" in script or page.rule.id == script["rule"]
    places = []
    for option in page.outcome.given:
        words = [option.label]
        if script["answers"] == "hero":
            words = [option.label.rpartition(" ")[0], option.label.rpartition(" ")[2]]
        elif option.value in ("none", "0") and script["answers"] in ("winner", "number"):
            words += ["هیچ", "برنده ندارد"]
        elif script["answers"] == "number":
            words.append(fill("{{ count|how_many }}", count=int(option.value)))
        places.append(max(said.find(word) for word in words))
    return -1 not in places and places == sorted(places)


@every_chapter
def test_the_sentence_after_a_right_answer_names_that_answer(chapter):
    routes = [exercise_route(chapter.book, chapter.id, exercise) for exercise in chapter.exercises]
    for page in map(open_route, [*routes, *(f"{chapter.route}/practice?seed={seed}" for seed in range(4))]):
        answer(page, rightly=True)
        check_screen(page)
        assert names_the_answer(page), (page.route, page.sentence.striptags())


@pytest.mark.parametrize(
    ("route", "said"),
    [
        ("karzar/side?at=3", "پس ایران جلوست"),
        ("karzar/cards?at=4", "به دنیای ماورا می‌رود"),
        ("karzar/akvan?at=4", "اول موبد، بعد زن جادو، بعد اژدها، بعد بازور"),
        ("karzar/scoring?at=5", "با ۳ امتیاز پاداشِ پیروزی می‌شود ۱۳ امتیاز"),
        ("naro/ending?at=6", "روی هم ۱۵ هزار است. رئیسِ زنده ۵ هزار پاداش هم می‌گیرد؛ پس می‌شود ۲۰ هزار"),
    ],
)
def test_a_right_answer_is_explained(route, said):
    page = open_route(f"/learn/{route}")
    answer(page, rightly=True)
    assert said in page.sentence.striptags()


@every_chapter
def test_every_answer_on_offer_is_judged_as_the_engine_finds(chapter):
    for script in (screen for screen in chapter.screens if "ask" in screen):
        question = Exercise(script, kit_of(script["game"]).tutor)
        answers = permutations(question.options) if question.is_ordering else zip(question.options)
        verdicts = [question.judge(list(given)) for given in answers]
        assert all(verdict.steps for verdict in verdicts)
        assert 0 < sum(verdict.is_right for verdict in verdicts) < len(verdicts)


@every_chapter
def test_a_chapter_can_be_worked_through_and_is_then_done(chapter):
    storage = Storage()
    assert len(set(chapter.exercises)) == len(chapter.exercises) >= 2 and "say" in chapter.screens[0]
    assert "آفرین" in walk(open_route(chapter.route, storage))
    assert open_route(f"/learn/{chapter.book}", storage).done == [chapter]


@every_chapter
def test_practice_is_fresh_for_each_seed_and_the_same_for_one(chapter):
    pages = [open_route(f"{chapter.route}/practice?seed={seed}") for seed in range(5)]
    assert len({page.script["position"] for page in pages}) > 2
    assert html(open_route(pages[0].route)) == html(pages[0])
    for page in pages[:2]:
        walk(page)


@pytest.mark.parametrize(
    ("book", "chapter", "exercise", "right"),
    [
        ("karzar", "hero-turn", "find", ["iran:17"]),
        ("karzar", "akvan", "order", ["mobed", "witch", "dragon", "bazur"]),
        ("karzar", "scoring", "lone", ["13"]),
        ("naro", "ending", "boss-total", ["20000"]),
        ("naro", "wound-or-flee", "survive", ["flee 1"]),
    ],
)
def test_the_engines_answer_is_the_one_that_the_rules_give(book, chapter, exercise, right):
    assert open_route(exercise_route(book, chapter, exercise)).question.right == right


@pytest.mark.parametrize("route", PATHS)
def test_a_ten_minute_path_ends_in_a_checklist_within_fifteen_screens(route):
    page = open_route(route)
    assert PATHS[route] + page.length + 1 <= 15
    for_five = walk(page)
    page.act("players", "8")
    assert 'role="checkbox"' in for_five and page.checklist() != open_route(route).checklist()
    assert html(open_route(page.route)) == html(page)


@pytest.mark.parametrize("book", BOOKS)
def test_the_quiz_points_back_to_what_was_missed_at_the_first_try(book):
    storage = Storage()
    page = open_route(f"/learn/{book}/quiz?seed=3", storage)
    missed = page.chapter
    answer(page, rightly=False)
    page.act("retry")
    while page.script:
        answer(page, rightly=True)
        page.act("next")
    reloaded = open_route(page.route, storage)
    assert reloaded.weak() == [missed] and f'href="#{missed.route}"' in html(reloaded)
    assert html(open_route(f"/learn/{book}", storage)).count("دوباره مرورش کن") == 1


def test_one_chapter_or_all_can_be_reset_and_the_other_course_stays():
    storage = Storage()
    for route in ("/learn/naro/goal", "/learn/karzar/ties", "/learn/karzar/duel"):
        walk(open_route(route, storage))
    thumb = Thumb("/learn/karzar", storage)
    for what, left in (("ties", ["duel"]), ("all", [])):
        thumb.tap("ask-reset", what).tap("reset")
        assert [chapter.id for chapter in thumb.page.done] == left
    assert open_route("/learn/naro", storage).done
    assert [mark.book for mark in Progress(storage).bookmarks] == ["naro"]


@pytest.mark.parametrize(
    "stored",
    [
        "{",
        "[" * 40_000,
        json.dumps({"format": 3, "last": {}, "solved": {}, "quizzes": {}}),
        json.dumps({"format": 1, "last": {}, "solved": {"karzar/ties": 3}, "quizzes": {}}),
    ],
    ids=["broken", "deep", "newer", "misshapen"],
)
def test_unreadable_progress_is_reported_and_kept(stored):
    storage = Storage()
    storage.mirror({"progress": stored})
    assert "خوانده نمی‌شود" in html(open_route("/learn/karzar", storage))
    walk(open_route("/learn/karzar/ties", storage))
    assert storage.get("progress" if '"format": 3' in stored else "progress-kept-1") == stored
    assert [chapter.id for chapter in open_route("/learn/karzar", storage).done] == ["ties"]


def test_progress_stored_in_format_one_opens():
    storage = Storage()
    last = {"route": "/learn/karzar/ties?at=2", "title": "<b>"}
    solved = {"karzar/ties": ["next-up", "twice", "use-a-tie"], "karzar/gone": ["x"]}
    storage.mirror({"progress": json.dumps({"format": 1, "last": last, "solved": solved, "quizzes": {}})})
    assert [chapter.id for chapter in open_route("/learn/karzar", storage).done] == ["ties"]
    home = Thumb("/", storage)
    assert continues(home) == [last["route"]] and "ادامهٔ کارزار:</b> &lt;b&gt;" in home.html


def continues(thumb):
    return [unescape(route) for route in re.findall(r'href="#([^"]*)" data-action="continue"', thumb.html)]


def test_continue_returns_to_the_checklist_with_its_players_and_ticks():
    thumb = Thumb("/learn/karzar/quick?at=14").tap("players", 7).tap("tick-off", 1, True)
    thumb.tap("tick-off", 3, True).open("/")
    page = thumb.open(*continues(thumb)).page
    assert (page.at, page.players, page.ticked) == (14, 7, {"1", "3"})


def test_choosing_a_count_unticks_only_the_lines_that_it_changes():
    thumb = Thumb("/learn/karzar/quick?players=7&ticked=13&at=14")
    assert thumb.tap("players", 7).page.ticked == {"1", "3"}
    assert thumb.tap("players", 4).page.ticked == {"1"}


def test_each_game_has_a_bookmark_that_starting_again_leaves_alone():
    thumb = Thumb("/learn/karzar/ties").tap("next").open("/learn/naro/money").tap("next").tap("next")
    for start in ("/learn/karzar/quick", "/learn/naro/quick/box", "/learn/karzar/story"):
        thumb.open(start)
    assert continues(thumb.open("/")) == ["/learn/naro/money?at=2", "/learn/karzar/ties?at=1"]
    thumb.open("/learn/karzar/duel").tap("next")
    assert continues(thumb.open("/")) == ["/learn/karzar/duel?at=1", "/learn/naro/money?at=2"]


def test_on_a_slow_link_a_double_tap_acts_once():
    assert Thumb("/learn/karzar/quick?at=5").double_tap("next").page.at == 6
    thumb = Thumb("/learn/karzar/quick?at=9").double_tap("answer", "bazur")
    assert 'data-verdict="right"' in thumb.html and not thumb.notice


def test_an_answer_to_one_question_of_the_quiz_is_not_scored_for_the_next():
    thumb = Thumb("/learn/karzar/quiz?seed=7")
    late = thumb.aim("answer")
    thumb.tap("next").send(**late)
    assert thumb.page.is_asking and thumb.notice and thumb.page.progress.quiz_marks("karzar", 7) == {}


def test_an_ordering_takes_taps_that_were_all_made_on_one_screen():
    thumb = Thumb(exercise_route("karzar", "akvan", "order"))
    for request in [thumb.aim("answer", card) for card in ("mobed", "mobed", "witch", "dragon", "bazur")]:
        thumb.send(**request)
    assert 'data-verdict="right"' in thumb.html


@pytest.mark.parametrize(
    "route", ["/learn", "/learn/go", "/learn/go/quiz", "/learn/naro/ties", "/learn/karzar/ties?at=99"]
)
def test_a_bad_course_link_is_explained(route):
    page = open_route(route)
    assert isinstance(page, ProblemPage) and page.cause


def test_the_widget_tells_what_the_learner_did():
    course, answers = Course("karzar"), []
    course.observe(lambda change: answers.append(change.new["correct"]), "answer")
    course.chapter = "cards"
    for exercise, values in (("weaker", ["camp", "plain"]), ("spent", ["beyond"])):
        for value in values:
            Thumb.on(course).open(exercise_route("karzar", "cards", exercise)).tap("answer", value)
    assert (answers, course.completed, course.chapter) == ([False, True, True], ["cards"], "cards")
    with pytest.raises(ValueError, match="ties"):
        course.chapter = "tie"


def last_screen(route):
    page = open_route(route)
    return open_route(f"{route}{'&' if '?' in route else '?'}at={page.length}")


def signposts(page):
    """The pages that a screen's signposts open, by the first word of their routes."""
    shown = html(page).partition('class="signposts"')[2].partition("</nav>")[0]
    return {
        word: open_route(f"/{word}{unescape(rest)}")
        for word, rest in re.findall(r'href="#/(\w+)([^"]*)"', shown)
    }


@pytest.mark.parametrize("path", PATHS)
def test_a_path_leads_on_to_the_score_sheet_and_referee_of_its_table(path):
    ending = last_screen(f"{path}?players=6")
    pages = signposts(ending)
    assert (pages["score"].form.game, pages["score"].form.players) == (ending.game, 6)
    assert pages["referee"].editor.game == ending.game
    assert pages["rules"].book.id == ending.book


@pytest.mark.parametrize("book", BOOKS)
def test_a_quiz_leads_on_to_play_the_lessons_and_the_table(book):
    pages = signposts(last_screen(f"/learn/{book}/quiz?seed=1"))
    assert set(pages) == {"play", "lessons", "score", "referee"}
    assert not any(isinstance(page, ProblemPage) for page in pages.values())


def test_a_chapter_leads_on_to_its_lesson():
    linked = [chapter for chapter in CHAPTERS if chapter.lesson]
    assert linked
    for chapter in linked:
        assert signposts(last_screen(chapter.route))["lessons"].path == f"/lessons/{chapter.lesson}"
