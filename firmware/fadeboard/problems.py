"""What is wrong with the board just now, for its lights and its console to tell."""


class Problems:
    """`details` has the text for each problem. `changed` stays true until its reader resets it."""

    def __init__(self) -> None:
        self.details: "dict[str, str]" = {}
        self.changed = False

    def report(self, problem: str, detail: str) -> None:
        if self.details.get(problem) != detail:
            self.details[problem] = detail
            self.changed = True

    def clear(self, problem: str) -> None:
        if problem in self.details:
            del self.details[problem]
            self.changed = True

    def listed(self) -> "list[dict[str, str]]":
        return [{"problem": name, "detail": self.details[name]} for name in sorted(self.details)]
