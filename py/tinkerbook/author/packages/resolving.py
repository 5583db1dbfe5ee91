"""Choose a wheel for each package, and for all that those need.

pip cannot do this for us: it reads a dependency's markers for the machine that it runs on.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from resolvelib import AbstractProvider, BaseReporter, ResolutionImpossible, Resolver

from ..runtime.fetch import stock_runtime
from .distribution import Unreachable, entry_for
from .lock import Lock
from .sources import SOURCES, fetch
from .wheels import PackageError, Wheel, applies, read_wheel

# Each version tried is a download. If the newest few all fail, the author must choose one.
MOST_VERSIONS = 8

Key = tuple[str, frozenset[str]]
"""A package's name, and the extras that are asked of it."""


class Choice(NamedTuple):
    wheel: Wheel
    extras: frozenset[str]


def resolve(wanted: list[Requirement], own: list[Wheel], lock: Lock) -> list[Wheel]:
    """The wheels to publish. They leave out what the runtime has already, such as NumPy."""
    stock = [read_wheel(file, "runtime") for file in stock_runtime().glob("*.whl")]
    provider = _Provider({wheel.name: wheel for wheel in [*own, *stock]}, lock)
    exact = [Requirement(f"{wheel.name}=={wheel.version}") for wheel in own]
    try:
        result = Resolver(provider, BaseReporter()).resolve(
            [*exact, *filter(applies, wanted)], max_rounds=10_000
        )
    except ResolutionImpossible as error:
        unmet = dict.fromkeys(_describe(each.requirement, each.parent) for each in error.causes)
        raise PackageError(
            f"There is no build of {' with '.join(unmet)} for the browser. Check the name and "
            "version. A package, and all that it needs, must be in Pyodide's distribution, be pure "
            "Python or publish a pyemscripten wheel."
        ) from None
    chosen = {choice.wheel for choice in result.mapping.values()} - set(stock)
    return sorted(chosen, key=lambda wheel: wheel.name)


def _describe(requirement: Requirement, parent: Choice | None) -> str:
    named = f"{requirement.name}{requirement.specifier}"
    if not parent and (entry := entry_for(canonicalize_name(requirement.name))):
        named += f" (Pyodide has {entry['file_name'].split('-')[1]})"
    return f"{named} (which {parent.wheel.name} needs)" if parent else named


class _Provider(AbstractProvider[Requirement, Choice, Key]):
    """Offers wheels to resolvelib. `fixed` has the packages for which only one wheel will do."""

    def __init__(self, fixed: dict[str, Wheel], lock: Lock) -> None:
        self._fixed, self._lock, self._fetch = fixed, lock, cache(fetch)

    def identify(self, requirement_or_candidate: Requirement | Choice) -> Key:
        if isinstance(requirement_or_candidate, Choice):
            return requirement_or_candidate.wheel.name, requirement_or_candidate.extras
        name, extras = requirement_or_candidate.name, requirement_or_candidate.extras
        return canonicalize_name(name), frozenset(extras)

    def get_preference(self, identifier: Key, *_: object, **__: object) -> str:
        return identifier[0]

    def find_matches(
        self,
        identifier: Key,
        requirements: Mapping[Key, Iterator[Requirement]],
        incompatibilities: Mapping[Key, Iterator[Choice]],
    ) -> Callable[[], Iterator[Choice]]:
        (name, extras), versions = identifier, SpecifierSet()
        for requirement in requirements[identifier]:
            if requirement.url and name not in self._fixed:
                raise PackageError(
                    f"{name} is asked for by its address. Keep its wheel in the course, and name "
                    "that file."
                )
            versions &= requirement.specifier
        refused = {choice.wheel for choice in incompatibilities[identifier]}
        return lambda: (Choice(w, extras) for w in self._wheels(name, versions) if w not in refused)

    def _wheels(self, name: str, versions: SpecifierSet) -> Iterator[Wheel]:
        """Best first, and downloaded only when the ones before it would not do."""
        if fixed := self._fixed.get(name):
            yield from [fixed] * versions.contains(fixed.version, prereleases=True)
            return
        for wheel in self._lock.wheels(name, versions):
            yield wheel
            versions &= f"!={wheel.version}"
        unreachable = None
        for source in SOURCES:
            try:
                for _ in range(MOST_VERSIONS):
                    if not (newest := self._fetch(source, f"{name}{versions}")):
                        break
                    yield newest
                    versions &= f"!={newest.version}"
            except Unreachable as error:
                unreachable = error  # It matters only if no other source has a wheel that will do.
        if unreachable:
            raise unreachable

    def is_satisfied_by(self, requirement: Requirement, candidate: Choice) -> bool:
        return requirement.specifier.contains(candidate.wheel.version, prereleases=True)

    def get_dependencies(self, candidate: Choice) -> Sequence[Requirement]:
        wheel, extras = candidate
        itself = [Requirement(f"{wheel.name}=={wheel.version}")] if extras else []
        return [*itself, *(each for each in wheel.requirements if applies(each, extras))]
