"""Nothing is cut off, at any table and on any screen, and the seats are where people sit."""

import cmath
import math
from random import Random

import pytest
from playwright.sync_api import expect

from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.games import GAMES
from tests.dashboard.servers import hosting
from tests.support import IRISH, Night

NAMES = ["Margaret Featherstonehaugh", "Bartholomew", "Jean-Christophe de la Tour", "Oluwadamilare Adeyemi", "Wolfgang"]
NAMES += [
    "Priyadarshini Venkataraman",
    "Maximilian",
    "Anna-Maria Papadopoulou",
    "Ngozi Okonkwo",
    "Christopher O'Sullivan",
]
LAPTOP, PHONE, TV = (1366, 768), (390, 844), (1920, 1080)
# Every word and control must be inside the window and inside whatever clips it, legible, and clear of other seats.
FAULTS = """([roots, mayScroll]) => {
  const faults = [];
  const box = (element) => element.getBoundingClientRect();
  const inside = (a, b) => Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) <= 1;
  const clips = (holder) => holder.matches(".seat, .felt") || getComputedStyle(holder).overflowX === "hidden";
  const bottom = mayScroll ? Infinity : innerHeight;
  const screen = { left: 0, right: innerWidth, top: mayScroll ? -Infinity : 0, bottom };
  for (const element of document.querySelectorAll(`:is(${roots}) *`)) {
    if (!element.checkVisibility() || element.closest("svg")) continue;
    const words = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!words.length && !element.matches("button, img, .card")) continue;
    const name = element.textContent || element.className;
    if (words.length && parseFloat(getComputedStyle(element).fontSize) < 11.9 && !element.closest("kbd, .card"))
      faults.push(`small: ${name}`);
    const range = document.createRange();
    range.selectNodeContents(element);
    const drawn = words.length ? range.getBoundingClientRect() : box(element);
    for (const word of element.matches(".seat h3, .name") ? words[0].data.matchAll(/[^ -]+/g) : []) {
      range.setStart(words[0], word.index);
      range.setEnd(words[0], word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
    }
    if (!inside(drawn, screen)) faults.push(`off the screen: ${name}`);
    for (let holder = element; holder; holder = holder.parentElement)
      if (clips(holder) && !inside(drawn, box(holder))) faults.push(`cut: ${name}`);
  }
  const parts = [...document.querySelectorAll(".seat, .board, .verdict")].map(box);
  for (const [n, a] of parts.entries())
    for (const b of parts.slice(n + 1))
      if (Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1)
        faults.push("an overlap");
  return document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways", ...faults] : faults;
}"""


def table(seats, game="omaha8"):
    """A showdown among people who sit unevenly round an oval, and not in the order of their seats' numbers."""
    rng, night = Random(seats), Night(game=game, names=NAMES[:seats])
    turns = [math.tau * (n + rng.uniform(0, 0.4)) / seats for n in range(seats)]
    for name, turn in zip(NAMES, rng.sample(turns, seats), strict=False):
        spot = cmath.rect(0.4, turn) + 0.5 + 0.5j
        night.do("name-seat", name=name, at=(spot.real, spot.imag))
    night.deck = card_names(rng.sample(DECK, len(DECK)))
    hands = {seat: " ".join(night.deck.pop() for _ in range(GAMES[game].hole)) for seat in range(1, seats + 1)}
    night.showdown(" ".join(night.deck.pop() for _ in range(5)), hands)
    return night


def faults(page, size, roots, may_scroll=False):
    if page.viewport_size["width"] != size[0]:
        page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.evaluate(FAULTS, [roots, may_scroll])


def assert_fits(dealer, tv):
    checks = [(dealer, LAPTOP, "nav, #play"), (dealer, PHONE, "nav, main"), (tv, TV, "main"), (tv, LAPTOP, "main")]
    checks.sort(key=lambda check: check[0].viewport_size["width"] != check[1][0])  # resizing is the slow part
    for page, size, roots in checks:
        assert faults(page, size, roots, may_scroll=size == PHONE) == [], size


@pytest.fixture
def screens(device):
    pages = device(), device()
    for page in pages:
        page.emulate_media(reduced_motion="reduce")
    return pages


def test_a_showdown_and_a_question_fit_with_two_to_ten_long_names(screens):
    dealer, tv = screens
    for seats in range(2, 11):
        night = table(seats, "bigo" if seats == 8 else "omaha8")
        with hosting(night) as address:
            dealer.goto(address)
            tv.goto(f"{address}tv")
            for page in screens:
                expect(page.locator(".headline")).to_be_visible()
            assert_fits(dealer, tv)
            night.tap_in(seats, night.deck.pop())
            expect(dealer.locator(".seat.asked")).to_have_count(1)
            expect(tv.locator(".due")).to_contain_text("the dealer is checking")
            assert_fits(dealer, tv)


def test_the_betting_and_the_menu_fit_beside_a_full_table(screens):
    (dealer, tv), night = screens, Night(game="omaha", names=NAMES)
    night.do("stakes", entered="actions")
    night.do("buy-in", players=[*range(1, 11)], amount="1000", paid=True)
    night.bet("7 c c f c c c c c c")
    night.tap_in("board", "Ks 9s 7d")
    with hosting(night) as address:
        dealer.goto(address)
        tv.goto(f"{address}tv")
        for page in screens:
            expect(page.locator(".seat.to-act")).to_be_visible()
        assert_fits(dealer, tv)
        dealer.get_by_role("button", name="More").click()
        assert faults(dealer, PHONE, "#more") == faults(dealer, LAPTOP, "#more") == []


def test_the_tv_is_for_the_room_from_the_deal_to_the_recap(device):
    tv, night = device(*TV), Night(game="3omaha", names=("Ann", "Bob"))
    night.tap_in("board", "Ks 9s 7d")
    with hosting(night) as address:
        tv.goto(f"{address}tv")
        expect(tv.locator(".hole .card")).to_have_count(24)
        expect(tv.locator(":is(button, input):visible")).to_have_text(["How to play"])
        expect(tv.locator(".due")).to_have_text("Everyone throws away one hand, then deal the turn")
        expect(tv.locator(".standings .points")).to_have_text(["0", "0"])
        night.tap_in("board", "4s")
        expect(tv.locator(".hole .card")).to_have_count(16)
        night.tap_in(1, "Kd Kh 8c 3d")
        expect(tv.locator(".hole .card")).to_have_count(8)
        night.tap_in(2, "As Qs 5h 3h")
        expect(tv.locator(".odds")).to_have_count(2)
        assert tv.evaluate("document.querySelector('.hole .card').offsetWidth") > 100
        assert faults(tv, (844, 390), "main", may_scroll=True) == []  # a phone on its side
        assert tv.evaluate("parseFloat(getComputedStyle(document.querySelector('.odds b')).fontSize)") >= 18
        night.tap_in("board", "7c")
        night.do("book")
        night.do("close-session")
        expect(tv.locator(".recap")).to_contain_text("The night goes to Ann1 hand played")
        expect(tv.locator(".recap section")).to_contain_text(["Ann, a full house", "Bob, 75% on the turn"])
        assert faults(tv, TV, "main") == []


@pytest.mark.parametrize("seats", [3, 7])
def test_the_seats_lie_as_the_camera_sees_them(page, seats):
    night = table(seats)
    with hosting(night) as address:
        page.goto(address)
        expect(page.get_by_role("toolbar").locator("button").first).to_have_text("Finish hand 1")

        def middle(locator):
            box = locator.bounding_box()
            return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

        felt = page.locator(".felt").bounding_box()
        places = night.state["places"]
        assert places
        for place in places:
            drawn = middle(page.locator(".seat", has_text=place["name"])) - middle(page.locator(".felt"))
            drawn = complex(drawn.real / felt["width"], drawn.imag / felt["height"])
            assert abs(cmath.phase(drawn / complex(place["x"] - 0.5, place["y"] - 0.5))) < math.radians(30)


def test_a_crowd_swaps_and_passes_its_way_through_a_hand_of_two_omaha_hands(screens):
    (dealer, tv), night = screens, Night(game="2omaha", names=NAMES)
    for rule in ("turn_swap", "river_swap"):
        night.do("rule", rule=rule, on=True)
    night.showdown("Ks 9s 7d 4h", {7: "Kd Kh 8c 3d", 8: "As Qs 5h 3h", 9: "Ac 6d 6h Jc", 10: "Td Th 8d Js"})
    with hosting(night) as address:
        dealer.goto(address)
        tv.goto(f"{address}tv")
        for page in screens:
            expect(page.locator(".sitting-out")).to_contain_text(f"Sitting out this hand: {', '.join(NAMES[:6])}")
            expect(page.locator(".sitting-out")).to_contain_text(f"Playing next: {NAMES[0]}")
            expect(page.locator(".odds .chip")).to_have_count(4)
            assert page.locator(".felt").inner_text().count("%") == 4
        assert_fits(dealer, tv)
        dealer.get_by_role("button", name="Swap a card").click()
        dealer.get_by_role("dialog").get_by_role("button", name="3 of diamonds").click()
        dealer.get_by_role("dialog").get_by_role("button", name="2 of diamonds").click()
        expect(tv.locator(".due")).to_have_text(f"{NAMES[7]}: swap a card, or pass")
        dealer.get_by_role("button", name="Pass", exact=True).click()
        expect(tv.locator(".seat", has_text=NAMES[7])).to_contain_text("Passed")
        night.tap_in("board", "2s")
        for page in screens:
            expect(page.locator(".headline")).to_have_text(f"{NAMES[7]} leads")
            expect(page.locator(".felt")).not_to_contain_text("wins")
            expect(page.locator(".felt :is(.won, .winner, .gold, .plays)")).to_have_count(0)
        dealer.get_by_role("button", name="No more swaps").click()
        expect(tv.locator(".headline.won")).to_have_text(f"{NAMES[7]} wins")
        night.do("book")
        expect(tv.locator(".sitting-out")).to_contain_text(f"Playing next: {NAMES[0]}")
        expect(tv.locator(".standings li").first).to_have_text(f"{NAMES[7]}1")


def test_the_tv_shows_how_to_play_any_game_beside_the_points(device):
    tv, night = device(*TV), Night(game="3omaha", names=NAMES)
    night.do("rule", rule="river_swap", on=True)
    night.do("add-game", file=IRISH)
    told = {
        "3omaha": ["three hands of four", "Throw away one hand", "face up", "fifth", "or pass", "exactly two"],
        "Irish": ["four cards", "then throw away two cards", "Bet in turn", "Bet in turn", "both, one or neither"],
        "bigo": ["five cards", "Bet in turn", "Bet in turn", "Bet in turn", "wins half", "none above eight"],
        "short-deck": ["no 2, 3, 4 or 5", "Bet in turn", "Bet in turn", "Bet in turn", "flush beats a full house"],
    }
    with hosting(night) as address:
        tv.goto(f"{address}tv?how")
        for game, steps in told.items():
            night.do("choose-game", game=game)
            expect(tv.locator(".how li")).to_contain_text(steps)
            expect(tv.locator(".how li:has(.card)")).to_have_count(len(steps))
            expect(tv.locator(".standings .points")).to_have_count(10)
            assert faults(tv, TV, "main") == []
        assert faults(tv, PHONE, "main", may_scroll=True) == []
        tv.get_by_role("button", name="Back to the table").click()
        expect(tv.locator(".felt")).to_be_visible()
        tv.get_by_role("button", name="How to play").click()
        expect(tv).to_have_url(f"{address}tv?how")


def test_a_swap_that_was_not_switched_on_is_one_tap_from_right_in_every_hand(page):
    night = Night(game="2omaha", names=("Ann", "Bob"))
    for _ in range(2):
        night.showdown("Ks 9s 7d 4s", {1: "Kd Kh 8c 3d", 2: "As Qs 5h 3h"})
        night.do("swap-card", slot=night.slot("8c"), card="Jc")
        night.tap_in("board", "2c")
        night.do("book")
    with hosting(night) as address:
        page.goto(f"{address}hands/{night.booked[0]['id']}")
        page.get_by_role("button", name="We play that: mystery swap on the turn").click()
        expect(page.locator(".headline")).to_have_text("Bob wins")
    assert (night.points, night.hand["rules"]["turn_swap"]) == ({"Bob": "2"}, True)
