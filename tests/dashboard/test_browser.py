"""The real `feltwatch serve`, used in Chromium as a host would."""

from importlib.resources import files
from pathlib import Path

import cv2
from playwright.sync_api import expect

from feltwatch_engine.cards import parse_cards
from feltwatch_vision.detection.decks import DeckPhotos, Decks
from feltwatch_vision.layout.zones import parse_layout
from tests.dashboard.servers import serving, use_address
from tests.support import BOARD, HANDS, HI_LO_BOARD, HI_LO_HANDS, photo


def points(page, name):
    return page.locator(".standings li", has_text=name).locator(".points")


def add_players(page, *names):
    page.get_by_label("Add players").fill(", ".join(names))
    page.keyboard.press("Enter")


def start_the_night(page):
    page.get_by_role("button", name="Start the night").press("Enter")
    expect(page.get_by_role("toolbar").get_by_role("button", name="More")).to_be_visible()


def type_cards(page, cards):
    expect(page.locator("dialog[open] .picker")).to_be_visible()
    page.keyboard.type(cards.replace(" ", ""))
    for card in cards.split():
        expect(page.locator(f'#table [data-card="{card}"]')).to_be_visible()


def test_frames_reach_a_ruling_and_a_corrected_card_changes_the_ledger(page, video, tmp_path):
    with serving(tmp_path, "--source", video, "--layout", video.with_suffix(".json"), "--game", "plo") as address:
        page.goto(address)
        expect(page.locator(".headline")).to_have_text("Seat 2 wins")
        expect(points(page, "Seat 2")).to_have_text("1")
        page.get_by_role("link", name="Hands", exact=True).click()
        page.get_by_role("link", name="Hand 1").click()
        page.get_by_role("link", name="Amend it").click()
        for seat in (1, 2, 3):
            expect(page.locator(".frames figcaption", has_text=f"Seat {seat} shows")).to_have_count(1)
        page.get_by_role("button", name="ace of spades: correct").click()
        page.get_by_role("button", name="10 of diamonds", exact=True).click()
        expect(page.locator(".headline")).to_have_text("Seat 1 wins")
        expect(points(page, "Seat 1")).to_have_text("1")
        expect(points(page, "Seat 2")).to_have_text("0")


def test_a_film_with_no_names_comes_to_named_players_and_a_booked_hand_with_nothing_drawn(page, video, tmp_path):
    with serving(tmp_path) as address:
        page.goto(f"{address}setup")
        use_address(page, "nowhere.mp4")
        expect(page.locator("#toast")).to_contain_text("file that exists")
        use_address(page, video)
        expect(page.locator("#picture")).to_be_visible()
        page.get_by_role("link", name="Next: start the night").click()
        page.get_by_label("Game", exact=True).select_option("omaha8")
        start_the_night(page)
        expect(page.get_by_role("button", name="say who sits here")).to_have_count(3)
        page.get_by_role("button", name="Seat 1: say who sits here").click()
        page.get_by_label("Name", exact=True).fill("Ann")
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog", name="Who sits in Seat 2?")).to_be_visible()
        page.keyboard.press("Escape")
        expect(points(page, "Seat 2")).to_have_text("1")
        page.get_by_role("button", name="Name the seats").click()
        for seat, name in ((2, "Bob"), (3, "Cy")):
            page.get_by_role("dialog", name=f"Who sits in Seat {seat}?").get_by_label("Name", exact=True).fill(name)
            page.keyboard.press("Enter")
        expect(page.locator(".standings li")).to_have_text(["Bob1", "Ann0", "Cy0"])
        expect(page.locator("#last-hand")).to_contain_text("Bob scoops")
    with serving(tmp_path) as address:
        page.goto(f"{address}setup")
        expect(page.locator(".place")).to_have_text(["Ann", "Bob", "Cy"])
        expect(page.locator("#camera-status")).to_contain_text(video.name)
        assert len(parse_layout(page.request.get(f"{address}api/setup/layout.json").json()).seats) == 3
        page.get_by_role("button", name="Seat 1: Ann").click()
        page.get_by_role("dialog", name="Ann sits here").get_by_role("button", name="Bob").click()
        expect(page.locator(".place")).to_have_text(["Bob", "Ann", "Cy"])
        page.goto(address)
        expect(page.locator(".standings li").first).to_have_text("Ann1")
        expect(page.locator("#game")).to_have_text("Omaha Hi-Lo")


def test_a_night_by_keyboard_at_phone_width_with_the_tv_following(page, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    with serving(tmp_path) as address:
        page.set_viewport_size({"width": 375, "height": 740})
        page.goto(address)
        add_players(page, "Ann", markup)
        start_the_night(page)
        expect(page.locator("#game")).to_have_text("Omaha")
        tv = page.context.new_page()
        tv.add_init_script("speechSynthesis.speak = (speech) => (document.title = speech.text)")
        tv.goto(f"{address}tv")
        tv.mouse.move(99, 99)
        tv.get_by_label("Speak the ruling").check()

        page.keyboard.press("c")
        type_cards(page, BOARD[:8])
        for card in BOARD.split()[3:]:
            page.keyboard.press("c")
            type_cards(page, card)
        page.get_by_role("button", name="Add a card: Ann").press("Enter")
        type_cards(page, HANDS[1])
        page.get_by_role("button", name=f"Add a card: {markup}").press("Enter")
        type_cards(page, "As Qs")
        expect(page.locator("#alerts")).to_contain_text("2 of 4 seen")
        expect(tv.locator('[data-card="Kd"]')).to_be_visible()
        assert (tv.locator('[data-card="As"]').count(), "2 of 4" in tv.content()) == (0, False)
        type_cards(page, "5h 3h")
        expect(tv.locator(".headline")).to_have_text(f"{markup} wins")
        expect(tv).to_have_title(f"{markup} wins with an ace-high flush, over Ann's three kings.")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375

        page.keyboard.press("4")
        expect(tv.locator(".headline")).to_have_text(f"{markup} scoops")
        expect(page.locator("#game")).to_have_text("Omaha Hi-Lo")
        page.keyboard.press("b")
        for screen in (page, tv):
            expect(points(screen, markup)).to_have_text("1")
        assert tv.locator("img").count() == 0
        page.keyboard.press("u")
        expect(points(page, markup)).to_have_text("0")
        expect(tv.locator(".standings .points")).to_have_text(["0", "0"])

        page.get_by_role("button", name="Players").click()
        page.get_by_label("Name in Seat 3").fill("Cy")
        page.keyboard.press("Enter")
        expect(points(page, "Cy")).to_have_text("0")


def begin_a_night(page, address, game):
    """It starts for points, and leaves the Stakes dialog open at cash."""
    page.goto(address)
    add_players(page, "Ann", "Bob", "Cy")
    page.get_by_label("Game", exact=True).select_option(game)
    start_the_night(page)
    page.get_by_role("button", name="Stakes").click()
    page.get_by_role("radio", name="Cash").check()


def tap_in_the_hi_lo_hand(page):
    for cards in (HI_LO_BOARD[:8], *HI_LO_BOARD.split()[3:]):
        page.keyboard.press("c")
        type_cards(page, cards)
    for name, cards in zip(("Ann", "Bob", "Cy"), HI_LO_HANDS.values(), strict=True):
        page.get_by_role("button", name=f"Add a card: {name}").click()
        type_cards(page, cards)


def submit(page, field, text):
    page.locator("dialog[open]").get_by_label(field, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_a_three_way_all_in_with_a_side_pot_and_a_quartered_low_is_settled(page, tmp_path):
    with serving(tmp_path) as address:
        begin_a_night(page, address, "omaha8")
        page.get_by_label("Enter every bet").check()
        page.get_by_text("Prizes, antes and betting rules").click()
        page.get_by_label("Limit", exact=True).select_option("pot")
        submit(page, "Smallest chip", "0,50")
        for names, amount, paid in ((["Ann"], "$7", True), (["Bob", "Cy"], "20", False)):
            expect(page.locator("dialog[open]")).to_have_count(0)
            page.locator("#ledger").get_by_role("button", name="Buy in" if paid else "Rebuy").click()
            for name in ("Ann", "Bob", "Cy"):
                page.locator("dialog[open]").get_by_label(name).set_checked(name in names)
            page.get_by_label("Paid in cash now").set_checked(paid)
            submit(page, "Amount each", amount)

        page.get_by_role("button", name="Raise to…").click()
        submit(page, "Amount", "8")
        expect(page.locator("#toast")).to_contain_text("over the pot limit of $7")
        page.keyboard.press("Escape")
        expect(page.locator(".betting")).to_contain_text("$3 in others' bets + $2 to match = $5. On top of $2: $7.")
        page.keyboard.type("okik")
        expect(page.locator(".pot")).to_have_text("Pot $47 $21 + $26")
        tap_in_the_hi_lo_hand(page)
        expect(page.locator(".pots")).to_contain_text("Low: quartered, Ann $5.50 with an odd chip and Bob $5")
        expect(page.locator(".winnings")).to_have_text(["$18", "$5.50", "$23.50"])
        page.keyboard.press("b")
        expect(page.locator(".standings li")).to_have_text(["Cy+$3.50", "Ann−$1.50", "Bob−$2"])

        page.get_by_role("link", name="Money").click()
        page.get_by_role("button", name="Cash everyone out").click()
        submit(page, "Cy", "25")
        expect(page.get_by_label("To put right")).to_contain_text("$1.50 more than the buy-ins")
        page.get_by_role("button", name="Spread it evenly").click()
        page.get_by_label("The bank is kept by").select_option(label="Ann")
        expect(page.locator(".transfers li > :first-child")).to_have_text(["Bob pays Cy $2.50", "Ann pays Cy $2"])
        page.get_by_role("button", name="Close the night").click()
        page.locator("dialog[open]").get_by_role("button", name="Close the night").click()
        expect(page.locator("#night-line")).to_contain_text("This night is closed")
        page.get_by_role("button", name="Paid: Bob to Cy").click()
        expect(page.locator(".transfers .paid")).to_contain_text(["Bob pays Cy"])
        page.locator("summary", has_text="Export").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Players' results").click()
        assert "Cy,0,USD,20,25,,-0.50,0,4.50" in download.value.path().read_text()


def test_piles_are_split_after_the_sweep_and_the_calculator_is_at_hand(page, tmp_path):
    with serving(tmp_path) as address:
        begin_a_night(page, address, "omaha8")
        page.get_by_text("Prizes and chips").click()
        submit(page, "Smallest chip", "5")
        expect(page.get_by_role("button", name="Split this pot", include_hidden=True)).to_be_attached()
        expect(page.locator("dialog[open]")).to_have_count(0)
        tap_in_the_hi_lo_hand(page)
        page.keyboard.type("bs")
        page.get_by_role("textbox", name="Main pot").fill("1 205")
        page.get_by_role("button", name="Add a side pot").click()
        page.get_by_role("group", name="Side pot 1").get_by_label("Ann").uncheck()
        submit(page, "Side pot 1", "40")
        expect(page.locator("#last-hand")).to_contain_text("$605 for the high with the odd chip")
        expect(page.locator("#last-hand")).to_contain_text("Side pot, $40: Bob and Cy")
        expect(page.locator("dialog[open]")).to_have_count(0)
        page.keyboard.press("w")
        page.get_by_label("In the middle").fill("40")
        page.get_by_label("Another player's bet").first.fill("20")
        expect(page.locator(".answer strong")).to_have_text("Raise to $100")


def test_set_up_flips_a_mirrored_picture_checks_the_deck_and_offers_taught_ones(page, tmp_path):
    cards = parse_cards("Ks 9s 7d 4h 2c 9s")
    mirrored = cv2.flip(photo([(card, (100 + 140 * n, 250), n) for n, card in enumerate(cards)]), 1)
    writer = cv2.VideoWriter(str(tmp_path / "spread.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 4, (900, 500))
    for _ in range(400):
        writer.write(mirrored)
    writer.release()
    Decks(tmp_path).keep("<b>Mine", Path(str(files("feltwatch_models"))), {}, DeckPhotos([], ""))
    with serving(tmp_path, "--source", tmp_path / "spread.avi") as address:
        page.goto(f"{address}setup")
        page.get_by_role("button", name="Flip it").click()
        expect(page.locator(".findings h2")).to_have_text(
            ["Index height", "Sharpness", "Exposure", "Glare", "Face-down cards"]
        )
        page.get_by_label("Deck", exact=True).select_option("<b>Mine")
        page.get_by_role("button", name="Check it").click()
        expect(page.locator("#deck-check")).to_contain_text("4 read, 47 missed, 1 doubled")
        expect(page.get_by_label("9 of spades: doubled")).to_be_visible()
    with serving(tmp_path) as address:
        page.goto(f"{address}setup")
        expect(page.get_by_label("Flip the picture")).to_be_checked()
        expect(page.get_by_label("Deck", exact=True)).to_have_value("<b>Mine")
