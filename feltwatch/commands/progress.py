"""Progress on standard error: one line that rewrites itself on a terminal, and elsewhere a line for each tenth."""

import sys


class Progress:
    """A progress line. Without a terminal it prints nothing, unless `forced`."""

    def __init__(self, forced: bool) -> None:
        self._rewrites = sys.stderr.isatty()
        self.is_wanted, self._shown, self._tenths = forced or self._rewrites, "", -1

    def show(self, share: float, where: str) -> None:
        line, tenths = f"{min(share, 1):4.0%}  {where}", int(10 * min(share, 1))
        if self.is_wanted and (line != self._shown if self._rewrites else tenths > self._tenths):
            print(line.ljust(len(self._shown)), end="\r" if self._rewrites else "\n", file=sys.stderr, flush=True)
            self._shown, self._tenths = line * self._rewrites, tenths

    def clear(self) -> None:
        """Erases the progress line, before other output is printed."""
        if self._shown:
            print(" " * len(self._shown), end="\r", file=sys.stderr, flush=True)
            self._shown = ""
