"""A crowd of websocket visitors: it arrives, and then each takes steps at a steady pace."""

import asyncio
import random
import statistics
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress

from benchmarks.thin_visitor import ThinVisitor, WidgetVisitor
from karzar_widgets.browser.assets import ASSETS

STEPPER = "/step/karzar?players=5&seed={seed}&step={step}"


class Pupil(ABC):
    visitor: WidgetVisitor

    @abstractmethod
    async def arrive(self) -> None: ...

    @abstractmethod
    async def get_ready(self) -> None:
        """Goes to where the steps are taken."""

    @abstractmethod
    async def step(self) -> None: ...


class ButtonPupil(Pupil):
    def __init__(self, url: str, _seed: int) -> None:
        self.visitor = WidgetVisitor(url)

    async def arrive(self) -> None:
        await self.visitor.connect()

    async def get_ready(self) -> None:
        """The Button is there already."""

    async def step(self) -> None:
        before = self.visitor.state["description"]
        await self.visitor.send({"event": "click"})
        await self.visitor.until(lambda: self.visitor.state["description"] != before)


class AppPupil(Pupil):
    """Each watches a game of its own."""

    visitor: ThinVisitor

    def __init__(self, url: str, seed: int) -> None:
        self.visitor, self.seed = ThinVisitor(url), seed

    async def arrive(self) -> None:
        await self.visitor.arrive("/")

    async def get_ready(self) -> None:
        await self.visitor.open(STEPPER.format(seed=self.seed, step=0))

    async def step(self) -> None:
        before = self.visitor.html
        await self.visitor.tap("next")
        if self.visitor.html == before:
            raise ValueError("The step changed nothing.")


class HungryPupil(AppPupil):
    """Has not arrived until it has every file, plotly.js too, and has opened the stepper and its charts."""

    async def arrive(self) -> None:
        await super().arrive()
        await asyncio.gather(*map(self._fetch, ASSETS))
        await self.get_ready()
        await self.visitor.open(STEPPER.format(seed=self.seed, step="end"))
        if "data-figure" not in self.visitor.html:
            raise ValueError("The last step has no chart.")

    async def _fetch(self, asset: str) -> None:
        path = f"voila/templates/karzar/static/{asset}?v=1"
        (await self.visitor.fetch(path, decompress_response=False)).rethrow()


class Crowd:
    """A pupil who fails is counted and takes no further part."""

    def __init__(self, pupils: list[Pupil]) -> None:
        self.pupils = pupils
        self.failed: set[Pupil] = set()
        self.arrivals: list[float] = []
        self.answers: list[float] = []

    async def arrive(self, within_seconds: float) -> None:
        async def arrive(pupil: Pupil) -> None:
            await asyncio.sleep(within_seconds * self.pupils.index(pupil) / len(self.pupils))
            self.arrivals.append(await _timed(pupil.arrive()))

        await self._each(arrive)

    async def get_ready(self) -> None:
        await self._each(lambda pupil: pupil.get_ready())

    async def step(self, times: int, every_seconds: float) -> None:
        chance, start = random.Random(1), time.perf_counter()

        async def step(pupil: Pupil) -> None:
            # Nobody keeps time with anybody else, so some steps collide.
            for moment in [every_seconds * (nth + chance.random()) for nth in range(times)]:
                await asyncio.sleep(start + moment - time.perf_counter())
                self.answers.append(await _timed(pupil.step()))

        await self._each(step)

    async def leave(self) -> None:
        for pupil in self.pupils:
            with suppress(OSError):
                await pupil.visitor.leave()

    async def _each(self, act: Callable[[Pupil], Awaitable[None]]) -> None:
        async def attempt(pupil: Pupil) -> None:
            try:
                await act(pupil)
            except Exception as error:
                print(f"A visitor failed: {error!r:.200}", file=sys.stderr)
                self.failed.add(pupil)

        await asyncio.gather(*(attempt(pupil) for pupil in self.pupils if pupil not in self.failed))


def percentile(values: list[float], percent: int) -> float:
    if len(values) < 2:
        return values[0] if values else float("nan")
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]


async def _timed(work: Awaitable[None]) -> float:
    start = time.perf_counter()
    await work
    return time.perf_counter() - start
