"""One screen, recorded whole, as a single file or an exported notebook holds it."""

import re
from base64 import b64encode
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import TypedDict

from karzar_widgets.content.rulebook import find_book, rulebook
from karzar_widgets.courses.progress import Progress
from karzar_widgets.export.look import emblems_in
from karzar_widgets.export.markup import attributes_of, controls, with_controls_changed
from karzar_widgets.export.recording import Recording, State, presses_of, record
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.lab.page import LabPage
from karzar_widgets.pages.learn.page import ContentsPage, WhichCardsPage
from karzar_widgets.pages.learn.walk import CourseWalk
from karzar_widgets.pages.learn.walks import ChapterWalk, PathWalk, QuizWalk
from karzar_widgets.pages.quiz.recorded import RecordedQuiz
from karzar_widgets.pages.quiz.taking import TakingPage
from karzar_widgets.pages.rules.example_page import ExamplePage
from karzar_widgets.session.session import Session
from karzar_widgets.stepper.page import StepPage
from karzar_widgets.stories.story import Story
from karzar_widgets.ui.page import Page
from karzar_widgets.ui.rendering import render
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import StorageWithDeck

# Those that only jump.
DIALOGS = ("places", "cards")
# An example that is longer than this is a moment of a whole game.
LONGEST_EXAMPLE = 35
EMPTY_GROUP = re.compile(r'<(div|nav) class="(?:choice|signposts|onward)"[^>]*>\s*</\1>')


class Embed(TypedDict):
    # The first screen, and its own styles.
    html: str
    css: str
    # Packed, in base64.
    recording: str
    # The dialog that each rule's link opens.
    notes: dict[str, str]
    emblems: list[str]
    has_charts: bool
    is_still: bool


def embed(page: Page, deck: Deck | None = None, uid: str = "kz") -> Embed:
    """Records from where `page` is, and leaves it as it was."""
    twin_of = _twins(page)

    def new_session() -> Session:
        storage = StorageWithDeck(deck)
        return Session(twin_of(storage), storage, uid)

    # Where links reopen a page exactly, the recorder goes by them, which is quicker than retracing its taps.
    routes = [page.route] if isinstance(page, PathWalk | ChapterWalk | ContentsPage | WhichCardsPage) else []
    recording = record(routes, new_session, follows=partial(_is_within, page), dialogs=DIALOGS)
    return _embed_of(recording, deck, is_still=False)


def still(session: Session, deck: Deck | None) -> Embed:
    """The screen as it is now, for one that cannot be recorded. Its charts draw, and its controls are off."""
    frame = session.frame_of(session.shown) | {"tick_ms": None, "route": None}
    return _embed_of(Recording([State(frame, session.styles, {})]), deck, is_still=True)


def _twins(page: Page) -> Callable[[Storage], Page]:
    match page:
        case StepPage() | LabPage():
            stepper = _stepper(page)
            return lambda _: copy(stepper)
        # A quiz's last screen depends on every answer before it, which makes too many states.
        case CourseWalk() if not isinstance(page, QuizWalk):
            return partial(_walk, page)
        case TakingPage():
            return lambda storage: RecordedQuiz(page.paper, storage, page.at)
        case ContentsPage():
            return lambda storage: ContentsPage(page.book, Progress(storage))
        case WhichCardsPage():
            return lambda _: page
    raise Refusal("needs_python")


def _stepper(page: StepPage | LabPage) -> Page:
    twin = copy(page)
    if isinstance(twin, LabPage):
        if refusal := twin.editor.refusal:
            raise refusal
        if not twin.stepper:
            twin.step_through()
    elif isinstance(twin, ExamplePage) and twin.story.last > LONGEST_EXAMPLE and not twin.fork:
        whole, kept = twin.story, twin.section.steps
        steps = whole.steps[kept.start : kept.stop]
        twin.story = Story(whole.game, whole.names, whole.rulings, steps, whole.log, whole.result)
        twin.step, twin.example_deal = twin.step - kept.start, None
    twin.act("autoplay", False)
    twin.act("close")
    return twin


def _walk(walk: CourseWalk, storage: Storage) -> CourseWalk:
    twin = copy(walk)
    twin.progress = Progress(storage)
    twin.go_to(walk.at)
    return twin


def _is_within(page: Page, link: str) -> bool:
    path = link.partition("?")[0]
    if isinstance(page, ContentsPage):
        return path in (page.path, *(chapter.route for chapter in page.chapters))
    if isinstance(page, WhichCardsPage):
        return path.startswith(page.path)
    return isinstance(page, CourseWalk) and path == page.path and "at=" in link


def _embed_of(recording: Recording, deck: Deck | None, is_still: bool) -> Embed:
    links = {each.get("href") for state in recording.states for each in controls(state.frame["html"])}
    notes = {
        entry.route: render("rules/note.html", entry=find_book(entry.book, bool(deck)).entries[entry.id])
        for entry in rulebook().values()
        if f"#{entry.route}" in links
    }
    openable = {f"#{route}" for route in (*recording.routes, *notes)}
    for state in recording.states:
        offered = partial(_offered, state=state, openable=openable, is_still=is_still)
        state.frame["html"] = EMPTY_GROUP.sub("", with_controls_changed(state.frame["html"], offered))
    pages = [state.frame["html"] for state in recording.states]
    return Embed(
        html=pages[0],
        css=recording.states[0].css,
        recording=b64encode(recording.packed()).decode(),
        notes=notes,
        emblems=sorted({name for html in (*pages, *notes.values()) for name in emblems_in(html)}),
        has_charts=any(" data-figure=" in html for html in pages),
        is_still=is_still,
    )


def _offered(tag: str, state: State, openable: set[str], is_still: bool) -> str | None:
    """A control whose outcome was not recorded is dropped, or on a still screen turned off."""
    control = attributes_of(tag)
    if "href" in control:
        if control["href"] in openable and control.get("data-action") != "return":
            return tag
        return re.sub(r' href="[^"]*"', "", tag).replace(" data-action=", " data-was=") if is_still else None
    if is_still:
        return tag if "disabled" in control else f"{tag[:-1]} disabled>"
    if control.get("data-action") in state.actions:
        is_recorded = "disabled" in control or all(
            state.after[press] is not None for press in presses_of(control)
        )
        return tag if is_recorded else None
    if control.get("data-action") == "print":
        return tag
    # file.js ticks it, as a pencil would.
    return re.sub(r' data-(action|value)="[^"]*"', "", tag) if control.get("role") == "checkbox" else None
