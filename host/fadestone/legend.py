"""The legend for the keys, the lobby and the menu: on the board's top, the page and the card."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    """What a pad does. `values` pairs the count that the board shows with its meaning."""

    pad: str
    label: str
    note: str = ""
    values: tuple[tuple[int, str], ...] = ()

    @property
    def detail(self) -> str:
        return self.note or " · ".join(f"{count} {meaning}" for count, meaning in self.values)


@dataclass(frozen=True)
class Section:
    title: str
    entries: tuple[Entry, ...]


GAMES = {
    "mini": ("fading", "classic"),
    "slate": ("fading", "classic", "tackle"),
    "quad": ("fading", "fading4", "classic"),
}


def _counted(*meanings: str) -> tuple[tuple[int, str], ...]:
    return tuple(enumerate(meanings, 1))


def _numbers(*numbers: int) -> tuple[tuple[int, str], ...]:
    return tuple((number, str(number)) for number in numbers)


def keys(build: str) -> Section:
    """The three keys, left to right along Red's edge."""
    notes = ["next page, then out", "arm the next stone", "20 coins; hold for the balance"]
    if "tackle" in GAMES[build]:
        sizes = ("small, hold for the menu", "medium", "big, hold for a hint")
        notes = [f"{note}. Tackle: {size}" for note, size in zip(notes, sizes, strict=True)]
    names = ("menu", "anchor", "hint")
    return Section("Keys", tuple(map(Entry, names, map(str.title, names), notes)))


def grids(build: str) -> tuple[Section, ...]:
    """The lobby, then each page of the menu. All of them use the cups a1 to c3."""
    game = Entry("a3", "Game", values=_counted(*GAMES[build]))
    level = Entry("c3", "Level", values=_counted("easy", "normal", "hard", "perfect"))
    lobby = (game, level, Entry("a2", "Friends", "start"), Entry("c2", "Bot", "start"))
    match = (
        game,
        Entry("b3", "Rounds", "best of 3, 5 or 7", _numbers(3, 5, 7)),
        level,
        Entry("a2", "Fade", values=_counted("shown", "hidden")),
        Entry("b2", "Anchor", values=_counted("off", "on")),
        Entry("c2", "Flame", values=_counted("off", "on")),
        Entry("a1", "Tournament", "3 to 8 players, then Menu"),
        Entry("c1", "Leave", "tap twice"),
    )
    board = (
        Entry("a2", "Brightness", "1 to 5", _numbers(1, 2, 3, 4, 5)),
        Entry("b2", "Volume", "0 (mute) to 4", _numbers(0, 1, 2, 3, 4)),
        Entry("c2", "Palette", values=_counted("standard", "safe")),
        Entry("b1", "Self-test", "tap twice"),
    )
    seats = (
        Entry("b3", "Blue", "human or bot"),
        Entry("a2", "Green", "empty, human or bot"),
        Entry("c2", "Gold", "empty, human or bot"),
        Entry("b1", "Red", "human or bot"),
    )
    pages = [Section("Lobby", lobby), Section("Menu 1: match", match)]
    pages.append(Section("Menu 2: board", board))
    if "tackle" in GAMES[build]:
        pages.append(Section("Menu 3: Tackle seats", seats))
    return tuple(pages)
