"""What the terminal says while a board plays. Under hidden fade, nothing here names a move."""

import io
import math

import segno
from rich.live import Live
from rich.text import Text

from fadestone.link import Message
from fadestone.terminal import SEAT_NAMES, SEAT_STYLES, console, plain

_PRESENCE = {
    "here": " is back.",
    "absent": " has lost the connection.",
    "away": " is away, so a bot plays that seat for now.",
}


class Commentary:
    """Prints line after line; in a terminal, the turn timer runs on a line below them."""

    def __init__(self) -> None:
        self._room: Message = {}
        self._seat = 0
        self._status = Live(console=console, auto_refresh=False, transient=True)
        self._status_text = Text()
        self._seen: set[int] = set()

    def say(self, text: str | Text) -> None:
        console.print(text if isinstance(text, Text) else plain(text), soft_wrap=True)

    def welcome(self, room: Message, seat: int, link: str) -> None:
        self._room, self._seat = room, seat
        options = room["options"]
        self.say(f"room: {room['code']}")
        self.say(f"link: {link}")
        if room["phase"] == "waiting" and None in room["seats"]:
            self._draw_qr_code(link)
        self.say(f"game: {options['game']}, {options['timer']:g} seconds a turn")
        for number, taken in enumerate(room["seats"]):
            if taken:
                self.say(Text("seat: ") + self._who(number))
            else:
                self.say(f"seat: free ({SEAT_NAMES[number]})")
        self._seen = {n for n, s in enumerate(room["seats"]) if s and s["presence"] != "absent"}

    def follow(self, update: Message) -> None:
        before, self._room = self._room, update["room"]
        for event in update["events"]:
            if line := self._describe(event):
                self.say(line)
        for number, (old, new) in enumerate(zip(before["seats"], self._room["seats"], strict=True)):
            if not new:
                self._seen.discard(number)
            elif old and old["presence"] != new["presence"] and new["presence"] in _PRESENCE:
                if number in self._seen:  # a newcomer is absent until the page has loaded
                    self.say(self._who(number) + _PRESENCE[new["presence"]])
                self._seen.add(number)

    def show_timer(self, left_s: float | None) -> None:
        """None takes the line away."""
        text = Text()
        if left_s is not None:
            turn = self._room["match"]["turn"]
            text = Text("Your move", "bold") if turn == self._seat else self._who(turn) + " to move"
            text += Text(f"  {math.ceil(left_s)} s", "bold red" if left_s <= 5 else "dim")
        if text != self._status_text and console.is_terminal and not console.is_dumb_terminal:
            self._status_text = text
            self._status.start()
            self._status.update(text, refresh=True)

    def close(self) -> None:
        self._status.stop()

    def _draw_qr_code(self, link: str) -> None:
        if console.is_terminal and console.encoding.startswith("utf") and len(link) < 100:
            picture = io.StringIO()
            segno.make_qr(link, error="l").terminal(picture, compact=True, border=2)
            for line in picture.getvalue().splitlines():
                console.print(Text(line, "#ffffff on #000000"))

    def _who(self, seat: int, name: object = None) -> Text:
        taken = self._room["seats"][seat]
        is_bot = name is None and taken["presence"] == "bot"
        note = ", this board" if seat == self._seat else ", a bot" if is_bot else ""
        shown = plain(taken["name"] if name is None else name)
        return Text.assemble((shown, f"bold {SEAT_STYLES[seat]}"), f" ({SEAT_NAMES[seat]}{note})")

    def _describe(self, event: Message) -> Text | None:
        kind, seat = event["event"], event.get("seat", 0)
        if kind in ("joined", "left"):
            verb = " has left." if kind == "left" else " sits down."
            return self._who(seat, event["name"] if kind == "left" else None) + verb
        if kind == "move":
            hidden = self._room["match"]["last"] is None
            return self._who(seat) + (" moves." if hidden else f" plays {plain(event['move'])}.")
        if kind == "round":
            return Text("\n") + self._who(event["starter"]) + " starts."
        if kind == "stand-in" and event["why"] == "timeout":
            return self._who(seat) + " ran out of time, so a bot moves."
        if kind == "round-over":
            score = plain("-".join(map(str, event["score"])))
            if event["winner"] is None:
                return Text(f"Nobody made a line. Score {score}.")
            return self._who(event["winner"]) + f" makes a line. Score {score}."
        if kind == "match-over":
            winner = event["winner"]
            result = Text("A draw.") if winner is None else self._who(winner) + " wins!"
            return result + " Tap b2 to play again, or the menu key to leave."
        endings = {
            "skip": " has no move.",
            "flame": " is on fire.",
            "again": " wants to play again.",
        }
        return self._who(seat) + endings[kind] if kind in endings else None
