"""The totals of an audit of several hands or files."""

from collections import Counter

from feltwatch_referee.exchange.findings import FINDINGS, Finding


class Totals:
    """Counts hands by their finding, and files. `status` is the worst exit status so far."""

    def __init__(self) -> None:
        self.hands = Counter[Finding]()
        self.files = self.refused = self.skipped = self.status = 0

    def count(self, finding: Finding) -> None:
        self.hands[finding] += 1
        self.status = max(self.status, {"rule": 1, "differs": 1, "review": 1, "unread": 2}.get(finding, 0))

    def refuse_file(self) -> None:
        self.refused, self.status = self.refused + 1, 2

    def __str__(self) -> str:
        def so_many(count: int, thing: str) -> str:
            return f"{count:,} {thing}{'s' * (count != 1)}"

        found = [f"{words}: {self.hands[finding]:,}." for finding, words in FINDINGS.items() if self.hands[finding]]
        found += [f"Files refused: {self.refused:,}."] * bool(self.refused)
        found += [f"Files of other kinds, passed over: {self.skipped:,}."] * bool(self.skipped)
        return " ".join([f"{so_many(self.hands.total(), 'hand')} in {so_many(self.files, 'file')}.", *found])
