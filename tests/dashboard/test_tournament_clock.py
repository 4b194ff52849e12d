"""A tournament's clock on the TV, the overlay and the phones, in Chromium."""

import time
from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect

from feltwatch_dashboard import addresses
from tests.dashboard.servers import hosting, open_as_a_confirmed_phone
from tests.dashboard.test_overlay import OUT_OF_PLACE
from tests.support import BOARD
from tests.tournaments import NAMES, TournamentNight, level

# The device's clock is `skew` milliseconds out. To add to that is what a sleep does, since its uptime stands still.
WRONG_CLOCK = "window.skew = -3.3 * 3600e3 - 400; { const now = Date.now; Date.now = () => now() + skew; }"
WATCH_THE_TIME = """window.turns = {};
new MutationObserver(() => {
  turns[document.querySelector("[role=timer]")?.textContent] ??= performance.timeOrigin + performance.now();
}).observe(document, { childList: true, subtree: true });"""
LISTEN = """window.said = []; window.notes = 0;
speechSynthesis.speak = ({ text }) => text && said.push(text);
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};"""
OFF_THE_SCREEN = """() => [...document.querySelectorAll(".clock-screen :is(p, li, b, h3)")].filter((part) => {
  const [box, room] = [part, part.closest("section, ul, .clock-foot")].map((each) => each.getBoundingClientRect());
  const bottom = Math.min(innerHeight, room.bottom, part.closest(".clock-screen > *").getBoundingClientRect().bottom);
  return box.left < room.left - 1 || box.right > Math.min(innerWidth, room.right) + 1 || box.bottom > bottom + 1;
}).map((part) => part.innerText)"""


class PassingTime:
    """In place of a night's time, which stands still."""

    ahead = 0

    def __getitem__(self, _):
        return time.time() + self.ahead

    def __setitem__(self, _, now):
        self.ahead = now - time.time()


def leave(night, seconds):
    """Moves the clock to so many seconds before the end of its level."""
    tournament = night.venue.books.session().tournament
    clock = tournament.clock_at(night.venue.books.now())
    night.do("move-clock", seconds=round(seconds - 60 * tournament.rules.levels[clock.index].minutes + clock.elapsed))


def test_screens_agree_and_sound_once_through_a_pause_a_move_a_sleep_and_a_restart(device, tmp_path):
    night, tv, other = TournamentNight(folder=tmp_path / "data"), device(1366, 768), device(390, 800)
    night.time = PassingTime()
    other.add_init_script(WRONG_CLOCK + LISTEN)
    for page in (tv, other):
        page.add_init_script(WATCH_THE_TIME)

    def both_show(*texts):
        for page in (tv, other):
            for text in texts:
                expect(page.get_by_label("Tournament clock")).to_contain_text(text)

    def turn_together():
        """Each shows a second when the server says that it is due. A busy machine may draw some of them late."""
        tournament = night.venue.books.session().tournament
        ends = tournament.clock.level_ends(night.time[0], tournament.rules.levels) - night.time.ahead
        for page in (tv, other):
            page.evaluate("turns = {}")
        for page in (tv, other):
            page.wait_for_function("() => Object.keys(turns).length > 3")
            turns = [(*map(int, text.split(":")), at / 1000) for text, at in page.evaluate("turns").items()]
            assert min(abs(ends - 60 * minutes - seconds - at) for minutes, seconds, at in turns[1:]) < 0.25

    def hears(*words):
        other.wait_for_function("(count) => said.length >= count", arg=len(words))
        assert other.evaluate("said.splice(0)") == list(words)
        return other.evaluate("[notes, notes = 0][0]")

    with hosting(night) as address:
        tv.goto(f"{address}tv")
        other.goto(f"{address}tv?clock")
        both_show("Not started", "20:00", "25 / 50")
        other.get_by_role("button", name="Turn on the sound").click()
        assert hears("The sound is on.") == 4
        night.do("run-clock", running=True)
        assert hears("Level 1. The blinds are 25 and 50.") == 4
        turn_together()
        leave(night, 62)
        assert hears("One minute until the blinds go up.") == 1
        leave(night, 2)
        assert hears("Level 2. The blinds are 50 and 100.") == 4
        night.do("run-clock", running=False)
        night.do("move-clock", levels=1)
        both_show("Paused in the break", "10:00", "Then 100 / 200")
        night.do("run-clock", running=True)
        assert hears("It is time for a break, of 10 minutes. Colour up the 25 chips.") == 4

        night.wait(15)
        other.evaluate("skew += 15 * 60e3")
        both_show("Level 3", "Big-blind ante 200")
        assert other.evaluate("notes") == 0
        other.reload()
        both_show("Level 3")
    night.wait(20)
    night.restart()
    with closing(night.venue), hosting(night, urlsplit(address).port):
        both_show("Level 4")
        turn_together()
        other.get_by_text("Players left").click()
        expect(other.get_by_role("button", name="Mute")).to_be_visible()
        night.do("move-clock", levels=1)
        both_show("Last level")
        assert hears("Level 5. The blinds are 500 and 1,000, with an ante of 1,000. Colour up the 100 chips.") == 4


def test_each_screen_has_its_part_from_the_draw_to_the_podium(device, tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])
    night = TournamentNight(5, tmp_path / "data", seats=3, shares=["70", "30"], entered="nothing")
    tv, source, phone = device(1920, 1080), device(1920, 1080), device(390, 800)
    tv.clock.install()
    dial, place, stream = tv.locator(".clock-dial"), phone.get_by_label("Your place"), source.locator("#stage")
    full, short = sorted(night.seats, key=lambda table: -len(night.seats[table]))
    (seat, name), *_ = night.seats[short].items()
    with closing(night.venue), hosting(night) as address:
        tv.goto(f"{address}tv")
        source.goto(f"{address}overlay")
        open_as_a_confirmed_phone(phone, night, name)
        expect(tv.locator(".clock-draw li")).to_have_count(5)
        expect(place).to_have_text(f"Table {short}, seat {seat}")
        night.do("run-clock", running=True)
        night.wait(25)
        expect(tv.locator(".clock-figures")).to_contain_text("5,00050 big blinds")
        expect(tv.locator(".clock-prizes li")).to_have_text(["1st$70", "2nd$30"])
        expect(source.get_by_label("Tournament clock")).to_contain_text("Level 2")
        assert "$" not in stream.inner_text()
        assert source.evaluate(OUT_OF_PLACE) == []

        first, second, *_ = night.seats[1]
        night.showdown(BOARD, {first: "As Qs", second: "Kd Kh"})
        expect(tv.locator(".felt [data-card=As]").first).to_be_visible()
        expect(tv.locator("#strip")).to_contain_text("50 / 100")
        tv.clock.fast_forward(31_000)
        expect(dial).to_be_visible()
        night.do("award", seats=[first])
        expect(tv.locator(".felt")).to_be_visible()
        expect(source.locator(".standings")).to_be_visible()
        expect(dial).to_be_hidden()
        tv.clock.fast_forward(16_000)
        expect(dial).to_be_visible()

        out = list(night.seats[full].values())[:2]
        night.knock_out(*out)
        expect(tv.locator(".clock-call")).to_contain_text("Draw seats for the final table")
        night.accept_advice()
        expect(tv.locator(".clock-moves li")).to_have_count(3)
        expect(place).to_contain_text("table 1, seat", ignore_case=True)
        night.do("open-table")
        night.at(max(night.state["tables"])).do("line-up", names=out, game="omaha")
        tv.goto(f"{address}tables/{max(night.state['tables'])}/tv")
        expect(tv.locator("#strip")).to_contain_text("3 left in the tournament")
        expect(tv.locator(".standings li")).to_have_count(2)
        expect(tv.locator(".felt")).to_be_visible()

        third, winner = (other for other in night.seats[1].values() if other != name)
        night.knock_out(third)
        night.knock_out(name)
        expect(place).to_have_text(f"You finished 2nd of 5You win $30. {winner} wins.")
        expect(tv.locator("#strip")).to_be_hidden()
        expect(tv.locator(".felt")).to_be_visible()
        tv.goto(f"{address}tv")
        expect(tv.locator(".clock-steps bdi")).to_have_text([winner, name, third])
        expect(stream).to_contain_text("Final standings")
        assert "$" not in stream.inner_text()
        night.referee.broadcast.change(money=True)
        expect(source.locator(".standings li").first).to_have_text(f"1{winner}$70")

        tv.goto(f"{address}stream")
        expect(tv.get_by_label("Show money on the stream")).to_be_visible()
        expect(tv.locator("[value=clock]")).to_be_hidden()
        night.do("undo-tournament")
        expect(tv.locator("[value=clock]")).to_be_visible()
        expect(tv.frame_locator("#preview").get_by_label("Tournament clock")).to_contain_text("Not started")


def test_a_hundred_players_and_long_numbers_fit_the_screen(page):
    names = ["W" * 40, "<img src=x>", *NAMES[:98]]
    levels = [level(100_000, 200_000, 200_000, minutes=90), level(150_000, 300_000, 300_000)]
    night = TournamentNight(names, entry="1000", stack="2500000", levels=levels, entry_ends=1, chips=[])

    def fits(part, count):
        for width, height in ((1920, 1080), (1024, 768)):
            page.set_viewport_size({"width": width, "height": height})
            page.reload()
            expect(page.locator(part)).to_have_count(count)
            assert page.evaluate(OFF_THE_SCREEN) == []

    with hosting(night) as address:
        page.goto(f"{address}tv?clock")
        fits(".clock-draw li", 100)
        night.do("run-clock", running=True)
        fits(".clock-prizes li", 8)
        night.knock_out("Ann")
        night.accept_advice()
        fits(".clock-moves li", len(night.tournament["moved"]))
