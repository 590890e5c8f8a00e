"""A kernel seldom collects all its garbage, so a game must be small, and go when its tab does."""

import gc
import weakref

from karzar_widgets import App
from karzar_widgets.stories.deal import Deal
from karzar_widgets.stories.story import dealt_story


def test_a_closed_apps_game_is_freed_without_a_full_collection():
    dealt_story.cache_clear()
    gc.disable()
    try:
        app, event = App(), weakref.ref(dealt_story(Deal.checked("karzar", seed=7)).steps[-1].event)
        # As if they had grown old, which only a full collection would find.
        gc.freeze()
        app._receive(app, {"id": "1", "route": "/step/karzar?seed=7&step=60"}, [])
        dealt_story.cache_clear()
        gc.collect()
        assert event()
        app.close()
        gc.collect()
        assert event() is None
    finally:
        gc.unfreeze()
        gc.enable()


def test_steps_share_the_hands_that_have_not_changed():
    steps = dealt_story(Deal.checked("karzar", seed=7)).steps
    assert len({id(step.view.hands[0]) for step in steps}) < len(steps) / 2
