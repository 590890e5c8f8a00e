"""What every public widget does with the values that a caller gives it."""

from typing import Any, TypeVar

import traitlets

from karzar_widgets.api import in_persian, public
from karzar_widgets.games.checks import plain_data
from karzar_widgets.games.refusal import Refusal

Widget = TypeVar("Widget", bound=traitlets.HasTraits)
WANTED: dict[type, tuple[type, str]] = {traitlets.Unicode: (str, "text"), traitlets.Dict: (dict, "object")}


def public_widget(widget: type[Widget]) -> type[Widget]:
    """Its arguments and its own traits take numpy's and pandas's values; a bad one raises `ValueError`."""
    settable = {
        name: trait
        for name, trait in vars(widget).items()
        if isinstance(trait, traitlets.TraitType) and not trait.read_only
    }
    set_attribute: Any = widget.__setattr__

    def set_checked(self: Widget, name: str, value: object) -> None:
        if name not in settable:
            set_attribute(self, name, value)
            return
        with in_persian():
            value = plain_data(value)
            _check_type(name, settable[name], value)
            set_attribute(self, name, value)

    widget.__init__ = public(widget.__init__)  # type: ignore[method-assign]
    widget.__setattr__ = set_checked  # type: ignore[method-assign, assignment]
    return widget


def _check_type(name: str, trait: Any, value: object) -> None:
    """Before traitlets does, whose error is in English and no `ValueError`."""
    kind, wanted = WANTED.get(type(trait), (object, ""))
    if not isinstance(value, kind) and not (value is None and trait.allow_none):
        raise Refusal("wrong_type", name, given=value, wanted=wanted)
