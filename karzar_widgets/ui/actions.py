"""Typed actions: how a method becomes a control, and how a control's text becomes its arguments."""

import inspect
import json
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache
from types import MethodType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints, overload

from markupsafe import Markup, escape

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.ui.files import Upload, upload

Method = TypeVar("Method", bound=Callable[..., None])
LONGEST_NUMBER = 30


class Action(NamedTuple):
    name: str
    method: str
    is_anytime: bool
    is_answer: bool
    is_recorded: bool
    closes_dialog: bool
    types: dict[str, Any]

    def arguments(self, texts: Sequence[str]) -> list[Any]:
        if len(texts) != len(self.types):
            raise Refusal("bad_control")
        return [_read(kind, text) for kind, text in zip(self.types.values(), texts, strict=True)]

    def texts(self, value: str, typed: str | None) -> list[str]:
        """Splits a control's `data-value`, and adds what was typed into it or dropped on it."""
        bound = len(self.types) - (typed is not None)
        return [*(json.loads(value) if bound > 1 else [value][:bound]), *([] if typed is None else [typed])]


@overload
def action(name: Method, /) -> Method: ...
@overload
def action(
    name: str = "", /, *, anytime: bool = ..., answer: bool = ..., recorded: bool = ..., closes: bool = ...
) -> Callable[[Method], Method]: ...
def action(
    name: Any = "",
    /,
    *,
    anytime: bool = False,
    answer: bool = False,
    recorded: bool = False,
    closes: bool = False,
) -> Any:
    """Lets a control call this method. The action's name is the method's, with dashes, unless one is given.

    A tap is dropped if the page's `context` has changed since it was made. With `anytime` it is taken all
    the same, and with `answer` the learner is told that it was lost. An export tries each control of a
    `recorded` action ahead of time, so it must lead to few states, and to the same ones every time.
    With `closes` it closes the open dialog.

    An argument is a `str`, `int`, `bool`, enum, `Literal`, `Upload`, or one of those `| None`.
    """
    if callable(name):
        return action()(name)

    def mark(method: Any) -> Any:
        called = name or method.__name__.replace("_", "-")
        method.as_action = (called, method.__name__, anytime, answer, recorded, closes)
        return method

    return mark


def actions_of(actor: object) -> dict[str, Action]:
    """By name. A method that overrides an action is that action, and needs no decorator."""
    owner: type = type(actor)
    return _declared_by(owner)


@cache
def _declared_by(owner: type) -> dict[str, Action]:
    found = {}
    for each in reversed(owner.__mro__):
        for method in vars(each).values():
            if inspect.isfunction(method) and (marks := getattr(method, "as_action", None)):
                hints = get_type_hints(method)
                types = {key: hints[key] for key in list(inspect.signature(method).parameters)[1:]}
                found[marks[0]] = Action(*marks, types)  # type: ignore[call-arg]
    return found


def button(method: MethodType, *values: object, **named: object) -> Markup:
    """`action(…)` in a template: the attributes of a control that calls `method` with these arguments."""
    return attributes(*_bound(method, values, named, left_open=0))


def field(method: MethodType, *values: object, **named: object) -> Markup:
    """The same for a field or a file input, whose content is the last argument."""
    return attributes(*_bound(method, values, named, left_open=1))


def draggable(method: MethodType, value: object) -> Markup:
    """Dropping one such element on another calls `method` with the values of both."""
    name, text = _bound(method, (value,), {}, left_open=1)
    return Markup('data-drag="{}" data-drag-value="{}"').format(name, text)


def attributes(name: str, value: str | None) -> Markup:
    return Markup(f'data-action="{name}"' + ("" if value is None else f' data-value="{escape(value)}"'))


def written(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "" if value is None else str(value.value if isinstance(value, Enum) else value)


def packed(texts: Sequence[str]) -> str | None:
    """A control's `data-value`."""
    if len(texts) > 1:
        return json.dumps(list(texts), ensure_ascii=False, separators=(",", ":"))
    return texts[0] if texts else None


@cache
def _action_named(owner: type, method: str) -> Action:
    for found in _declared_by(owner).values():
        if found.method == method:
            return found
    raise TypeError(f"{owner.__name__}.{method} is not an action")


def _bound(
    method: MethodType, values: Sequence[object], named: dict[str, object], left_open: int
) -> tuple[str, str | None]:
    """Fails the rendering if the method or an argument is wrong."""
    owner: type = type(method.__self__)
    found = _action_named(owner, method.__name__)
    keys = list(found.types)[: len(found.types) - left_open]
    if len(found.types) < left_open or len(values) > len(keys) or set(named) != set(keys[len(values) :]):
        raise TypeError(f"{found.method} takes {list(found.types)}")
    texts = [written(value) for value in (*values, *(named[key] for key in keys[len(values) :]))]
    for key, text in zip(keys, texts, strict=True):
        try:
            _read(found.types[key], text)
        except Refusal:
            raise TypeError(f"{found.method} cannot take {text!r} as {key}") from None
    return found.name, packed(texts)


def _read(kind: Any, text: str) -> Any:
    if kind is str:
        return text
    if kind is Upload:
        return upload(text)
    if get_origin(kind) in (Union, UnionType):
        return _read(get_args(kind)[0], text) if text else None
    if kind is int:
        if text.removeprefix("-").isdecimal() and len(text) < LONGEST_NUMBER:
            return int(text)
    elif text in (choices := _choices(kind)):
        return choices[text]
    raise Refusal("bad_control")


@cache
def _choices(kind: Any) -> dict[str, Any]:
    options = (True, False) if kind is bool else get_args(kind) if get_origin(kind) is Literal else kind
    return {written(option): option for option in options}
