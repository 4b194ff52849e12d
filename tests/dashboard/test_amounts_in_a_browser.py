"""Amounts in Chromium: counted by colour, written in the browser's notation, and kept whole on a phone."""

import re

import pytest
from babel.localedata import locale_identifiers
from playwright.sync_api import expect

from feltwatch_engine.errors import InputError
from feltwatch_referee.venue.currencies import currency_names, find_currency
from tests.dashboard.servers import hosting
from tests.support import ChipNight, Night, wait_until


def press(page, name):
    page.get_by_role("button", name=name).last.click()


@pytest.fixture
def counting(page):
    """A night, and its open "Cash everyone out" dialog with white chips at $1 and red at $5."""
    night = ChipNight(entered="nothing")
    night.do("colours", values={"white": "1", "red": "5"})
    with hosting(night) as address:
        page.goto(f"{address}ledger")
        press(page, "Cash everyone out")
        press(page, "Count by colour")
        yield night, page.locator("dialog[open]")


def revalue(page, **values):
    press(page, "Change what the colours are worth")
    for colour, value in values.items():
        page.get_by_label(colour, exact=True).fill(value)
    press(page, "Use these values")
    expect(page.get_by_role("button", name="Change what the colours are worth")).to_be_visible()


def test_a_count_may_be_a_sum_of_chips(page, counting):
    night, dialog = counting
    for count, total in {"4x5+2": 110, " 2 × 3*4 ": 120, "\uff12\uff11": 105, "0": 0, "20+3": 115}.items():
        dialog.get_by_label("Ann: red").fill(count)
        expect(dialog.locator("output").first).to_have_text(f"= ${total}")
    page.keyboard.press("Enter")
    wait_until(lambda: night.results()["Ann"] == 1500)


def test_an_unclear_count_is_named_and_cashes_nobody_out(page, counting):
    night, dialog = counting
    dialog.get_by_label("Bob: red").fill("20")
    dialog.get_by_label("Ann: white").fill("7")
    for count in ("2.5", "2,5", "1,000", "2 3", "20+", "+", "x3", "-3", "20-3", "$5", "1e3", "5²", "ten", "1000x1000"):
        dialog.get_by_label("Ann: red").fill(count)
        fault = "is too large" if count == "1000x1000" else "is not a whole number"
        expect(dialog.locator(".running")).to_contain_text(f"Ann: the count of red chips, '{count}', {fault}")
        expect(dialog.locator("output").first).to_be_empty()
        page.keyboard.press("Enter")
    dialog.get_by_label("Ann: red").fill("2")
    page.keyboard.press("Enter")
    expect(dialog).to_have_accessible_name("Before they go")
    assert night.results() == {"Ann": -8300, "Bob": 0, "Cy": None}


def test_changing_a_colours_value_keeps_the_counts_and_adds_them_up_again(page, counting):
    night, dialog = counting
    for label, text in {"Ann: red": "20+3", "Ann: white": "4", "Bob: red": "9"}.items():
        dialog.get_by_label(label).fill(text)
    dialog.get_by_label("Bob", exact=True).fill("50")  # in place of his count
    revalue(page, red="10")
    expect(dialog.get_by_label("Ann: red")).to_have_value("20+3")
    expect(dialog.locator(".running")).to_contain_text("$284 of the $300")
    revalue(page, white="")
    expect(dialog.locator(".running")).to_contain_text("Ann: the white chips have no value")
    dialog.get_by_label("Ann: white").fill("")
    page.keyboard.press("Enter")
    expect(dialog).to_have_accessible_name("Before they go")
    assert night.results() == {"Ann": 13000, "Bob": -5000, "Cy": None}


def test_a_counting_sheet_can_start_from_text(page):
    night = ChipNight(entered="nothing")
    stacks = [
        {"player": n, "name": "A", "amount": 500} | more for n, more in enumerate([{"text": "4+5"}, {"text": ""}, {}])
    ]
    script = """async ([state, stacks]) =>
        (await import("/static/js/components/counting.js")).countingSheet(state, stacks, true).typed()"""
    with hosting(night) as address:
        page.goto(f"{address}ledger")
        assert page.evaluate(script, [night.ledger(), stacks]) == {"0": "4+5", "1": "", "2": "5"}


@pytest.fixture(scope="module")
def address():
    with hosting(Night()) as served:
        yield served


def call(page, function, *calls):
    """What a function of money.js gives for each list of arguments."""
    script = """async ([name, calls]) => {
        const module = await import("/static/js/lib/money.js");
        return calls.map((values) => module[name](...values));
    }"""
    return page.evaluate(script, [function, [list(values) for values in calls]])


def currency(code):
    return vars(find_currency(code))


NOTATIONS = {
    "en-US": [
        ("USD", 10000, "$100"),
        ("USD", 1250, "$12.50"),
        ("USD", -500, "−$5"),
        ("", 1200, "1,200"),
        ("CHF", 1250, "CHF\xa012.50"),
        ("USD", 999999999999999, "$9,999,999,999,999.99"),
    ],
    "de-DE": [("EUR", 120050, "1.200,50\xa0€"), ("", 1200, "1.200"), ("KWD", 1200000, "1.200,000\xa0KWD")],
    "fr-FR": [("EUR", -120050, "−1\u202f200,50\xa0€")],
    "en-IN": [("INR", 12345600, "₹1,23,456")],
    "ar-EG": [("EGP", 120050, "1,200.50\xa0EGP")],
}


@pytest.mark.parametrize("locale", NOTATIONS)
def test_amounts_are_in_the_browsers_notation(device, address, locale):
    page = device(locale=locale)
    page.goto(f"{address}ledger")
    written = call(page, "money", *((amount, currency(code)) for code, amount, _ in NOTATIONS[locale]))
    assert written == [text for *_, text in NOTATIONS[locale]]
    comma = page.evaluate("import('/static/js/lib/money.js').then((module) => module.decimalComma)")
    assert comma == (locale in ("de-DE", "fr-FR"))


def one_locale_for_each_notation(page):
    script = """(locales) => Object.values(Object.fromEntries(Intl.NumberFormat.supportedLocalesOf(locales).map(
        (locale) => [[{}, { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol" }].flatMap((options) =>
            [1234.5, 1234567.5].map(new Intl.NumberFormat(locale, options).format)), locale])))"""
    return page.evaluate(script, [name.replace("_", "-") for name in locale_identifiers() if name.count("_") == 1])


def test_what_a_page_shows_is_never_misread_in_any_locale(page, device, address):
    by_symbol = {
        (unit.symbol.replace(code, ""), unit.digits): unit for code in currency_names() if (unit := find_currency(code))
    }
    amounts = (0, 5, 500, 1200, 1255, 12000, 120000, 123456, 1200000, 999000000, 1200000000, 999999999999999)
    cases = [(amount, unit) for unit in by_symbol.values() for amount in amounts]
    sent = [(amount, vars(unit)) for amount, unit in cases]
    locales = one_locale_for_each_notation(page)
    assert len(locales) > 20
    for locale in locales:
        local = device(locale=locale)
        local.goto(f"{address}static/js/lib/money.js")
        shown = call(local, "money", *sent)
        for (amount, unit), field, text in zip(cases, call(local, "typed", *sent), shown, strict=True):
            assert unit.read(field) == amount, (locale, field)
            assert amount > 10**12 or unit.read(f"3×{field}") == 3 * amount, (locale, field)
            for retyped in (text, text.replace(unit.symbol, "")):
                try:
                    outcome = unit.read(retyped)
                except InputError as refusal:
                    outcome = str(refusal)
                assert outcome == amount or "could mean" in str(outcome), (locale, retyped)
        sentences = [f"Pot, {unit.write(amount)}." for amount, unit in cases]
        expected = [f"Pot, {text}." for text in shown]
        assert call(local, "localised", *zip(sentences, (unit for _, unit in sent), strict=True)) == expected, locale
        assert call(local, "localised", *zip(sentences)) == expected, locale
        local.context.close()


def test_only_the_amounts_in_a_sentence_are_rewritten(device, address):
    link = "https://pay.example/$1,200.50?note=$5&amount=1,200"
    sentences = {
        f"Ann pays Bob $1,200.50 {link}": f"Ann pays Bob 1.200,50\xa0$ {link}",
        "Ann +$5 (-$2.50 in fees), no-limit $1/$2": "Ann +5\xa0$ (-2,50\xa0$ in fees), no-limit 1\xa0$/2\xa0$",
        "Ca$5, $5ive, €5 and Mr $5 take $5, in hand 12": "Ca$5, $5ive, €5 and Mr $5 take 5\xa0$, in hand 12",
        "a bet, '$1.200', could mean 1200 or 1.2: write": "a bet, '$1.200', could mean 1200 or 1,2: write",
        "write it as 12.50 or 1200": "write it as 12,50 or 1200",
    }
    page = device(locale="de-DE")
    page.goto(f"{address}ledger")
    assert call(page, "localised", *((text, currency("USD"), ["Mr $5"]) for text in sentences)) == [*sentences.values()]


def test_the_servers_sentences_follow_the_locale_on_every_page(device):
    night = ChipNight(buy_ins={"Ann": 5000, "Bob": 5000, "Cy": 5000}, currency="EUR", chip="0.5", small_blind="0.5")
    page = device(locale="de-DE")

    def shows(selector, text):
        expect(page.locator(selector).first).to_contain_text(text)
        assert not re.search(r"€\d", page.locator(selector).first.inner_text())

    with hosting(night) as address:
        page.goto(address)
        shows("#betting", "2,50 € in others' bets")
        press(page, "Raise to…")
        page.get_by_label("Amount").fill("1.200,50")
        page.keyboard.press("Enter")
        shows("#toast", "cannot raise to 1.200,50 €")
        press(page, "Close")
        press(page, "More")
        press(page, "Work out a pot-sized raise")
        page.get_by_label("In the middle").fill("1200,5")
        shows("dialog .answer", "Bet 1.200,50 €")
        night.bet("c")
        night.referee.broadcast.change(money=True)
        for path, selector in (("tv", "#hand-line"), ("overlay", "body")):
            page.goto(address + path)
            shows(selector, "0,50 €/2 €")
        night.pot(1, s1="1200.5", s2="1200.5", s3="2")
        page.goto(address)
        shows("#last-hand", "Ann takes 2.403 €")
        page.goto(f"{address}history")
        shows(".pot-size", "2.403 €")
        page.locator(".hand-row").click()
        page.get_by_text("Step by step").click()
        shows("#steps", "Entered a pot of 2.403 €")


LONG_NAMES = ("Bartholomew Featherstone", "WolfeschlegelsteinhausenB", "Cy")


def a_night_of_large_amounts():
    night = ChipNight(buy_ins=dict.fromkeys(LONG_NAMES, "12345.50"), chip="0.5")
    night.bet("c c c c c c c c c c c c")
    night.showdown()
    night.do("book")
    night.pot(1, s1="11234.50", s2="11234.50", s3="1234.50")
    night.do("cash-out", amounts={2: "1100"}, paid=False)
    night.do("count", player=3, amount="10000.50")
    return night


# Every word with a digit that is not on one line, inside its own cell, inside its panel and on the screen.
CUT_NUMBERS = """() => {
    const [cut, range] = [[], document.createRange()];
    let seen = 0;
    for (const cell of document.querySelectorAll("td, .chart li, .chart text")) {
        const frames = [cell.closest("td, ul, section"), cell.closest(".panel"), document.documentElement]
            .map((e) => e.getBoundingClientRect());
        const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
        while (texts.nextNode())
            for (const word of texts.currentNode.data.matchAll(/[^ ]*\\d[^ ]*/g)) {
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                const boxes = [...range.getClientRects()];
                const inside = (box) => frames.every(({ left, right }) => box.left > left - 1 && box.right < right + 1);
                seen += 1;
                if (!boxes.length || !boxes.every((box) => box.top === boxes[0].top && inside(box))) cut.push(word[0]);
            }
    }
    const { scrollWidth, clientWidth } = document.documentElement;
    return { cut, enough: seen > 5, sideways: scrollWidth > clientWidth };
}"""
WIDE_TABLE = """async ([names, currency]) => {
    const { tablePanel } = await import("/static/js/components/table_panel.js");
    const { button, h } = await import("/static/js/lib/dom.js");
    const { money } = await import("/static/js/lib/money.js");
    const headings = ["Result", "Points", "Bought in", "Cashed out", "Stack", "Corrections", "For points",
        "Fees and costs", "Side bets and prizes", "On the tab"];
    const columns = headings.map((heading, n) => [heading, () => money(n % 2 ? 1234550 : -1234550, currency)]);
    const buttons = () => ["Rebuy", "Count", "Cash out"].map((label) => button(label, () => {}));
    const all = { Player: (name) => h("bdi", {}, name), ...Object.fromEntries(columns), "": buttons };
    document.getElementById("books").prepend(tablePanel("Every column", names, all));
}"""


@pytest.mark.parametrize("locale", ["en-US", "fr-FR"])
@pytest.mark.parametrize("path", ["ledger", "season"])
def test_no_table_cuts_an_amount_at_any_width(device, path, locale):
    page = device(locale=locale)
    with hosting(a_night_of_large_amounts()) as address:
        page.goto(address + path)
        expect(page.locator("td").first).to_be_visible()
        if path == "ledger":
            page.locator("summary", has_text="Money in and out").click()
        page.evaluate(WIDE_TABLE, [LONG_NAMES, currency("USD")])
        for width in (1280, 320, 360, 390, 430, 600, 768, 1000, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
            assert page.evaluate(CUT_NUMBERS) == {"cut": [], "enough": True, "sideways": False}, width
        roomy = page.get_by_label("Money in and out" if path == "ledger" else "Nights")
        expect(roomy.locator("thead")).to_be_visible()


def test_a_phone_keeps_its_place_when_the_ledger_changes(device):
    night, phone = a_night_of_large_amounts(), device(320, 600)
    with hosting(night) as address:
        phone.goto(f"{address}ledger")
        phone.locator("summary", has_text="Money in and out").click()
        rows = phone.get_by_label("Money in and out").locator("tbody tr")
        expect(phone.get_by_label("Money in and out").locator("thead")).to_have_css("display", "none")
        before, place = rows.count(), phone.evaluate("scrollTo(0, 1e6), scrollY")
        night.do("buy-in", players=[1], amount="20", paid=True)
        expect(rows).to_have_count(before + 1)
        phone.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        assert phone.evaluate("scrollY") >= place > 0
