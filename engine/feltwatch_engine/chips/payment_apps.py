"""Links that open a payment app with the payee and the amount filled in."""

import re
from dataclasses import dataclass
from typing import Literal

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.errors import InputError

App = Literal["Venmo", "PayPal", "Revolut"]
_PROFILE_LINKS: dict[App, str] = {
    "Venmo": r"(?:account\.)?venmo\.com/(?:u/)?",
    "PayPal": r"paypal\.me/|paypal\.com/paypalme/",
    "Revolut": r"revolut\.me/",
}
_NAME = r"@?([a-z0-9][a-z0-9_.-]{0,39})"


@dataclass(frozen=True)
class AppName:
    """The name that a player has in a payment app."""

    app: App
    name: str

    @classmethod
    def read(cls, app: App, text: str) -> "AppName":
        """From the name, with or without an @, or from a link to the profile."""
        link = rf"(?:https?://)?(?:www\.)?(?:{_PROFILE_LINKS[app]}){_NAME}/?(?:\?.*)?"
        if not (found := re.fullmatch(f"{link}|{_NAME}", text.strip(), re.IGNORECASE | re.ASCII)):
            raise InputError(f"{text.strip()!r} is not a {app} name: give the user name, or a link to the profile")
        return cls(app, found[1] or found[2])

    def link(self, amount: int, currency: Currency) -> str | None:
        """None if the app cannot be asked for that currency."""
        if not currency.code:
            return None
        match self.app:
            case "Venmo" if currency.code == "USD":
                return f"https://venmo.com/{self.name}?txn=pay&amount={currency.number(amount)}"
            case "PayPal":
                return f"https://paypal.me/{self.name}/{currency.number(amount)}{currency.code}"
            case "Revolut" if currency.digits == 2:  # it takes hundredths, so any other currency could be misread
                return f"https://revolut.me/{self.name}?currency={currency.code}&amount={amount}"
        return None
