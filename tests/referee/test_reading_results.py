"""Spreadsheets as people keep them give the nights that they mean, or a question, or an error that names the cause."""

import io
import time
import zipfile
from datetime import date, timedelta
from random import Random

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.results.amounts import ONE, read_amount
from tests.spreadsheets import nights_of, poker_now_ledger, preview_of, taken, workbook

# Every layout below holds these two nights. Its lines are split at each " / ".
NIGHTS = [("2024-05-17", {"Ann": 30.5, "Bo": -20, "Cy": -10.5}), ("2024-06-07", {"Ann": -40, "Cy": 40})]
LAYOUTS = {
    "a column each": "Date,Ann,Bo,Cy / 2024-05-17,30.5,-20,-10.5 / 2024-06-07,-40,,40",
    "titles, totals and notes": (
        "Friday poker,,, / Exported,2024-07-01 / Stakes,1/2,Buy-in,20 /  / Date,Host,Ann,Bo,Cy,Total,Notes / "
        '17 May 2024,Ann,$30.50,($20.00),-$10.50,$0.00,"wild, late" / May total,,30.5,-20,-10.5,0, /  / '
        '"Friday, June 7th, 2024",Cy,-40,away,+40,#REF!, / 14 June 2024,,,,,0, / TOTAL,,-9.5,-20,29.5,0, / Bo owes Ann'
    ),
    "other counts": ("#,Date,Beers,Ann,Bo,Cy,Rake,Knobbly / 1,5/17/24,12,30.5,-20,-10.5,5,3 / 2,6/7/24,9,-40,-,40,5,1"),
    "no heading for the dates": ",Ann,Bo,Cy /  ,€,€,€ / 17.05.24,30.5,-20,-10.5 / 07.06.24,-40,,40",
    "stakes and remarks": (
        "Date,Stakes,Ann,Bo,Cy,What happened / 2024-05-17,1/2,30.5,-20,-10.5,ended at 2 / 2024-05-24,1/2,,,, / "
        "2024-06-07,25c/50c,-40,,40,quiet"
    ),
    "group names above": "When,Players,, / Date,Ann,Bo,Cy / 2024/5/17,30.5,-20,-10.5 / 2024/6/7,-40,,40",
    "in and out under each name": (
        ",Ann,,Bo,,Cy, / Date,In,Out,In,Out,In,Out / 2024-05-17,20,50.5,20,0,20,9.5 / 2024-06-07,40,,,,20,60"
    ),
    "in and out beside each name": (
        "Date,Ann buy-in,Ann cash out,Bo buy-in,Bo cash out,Cy buy-in,Cy cash out / "
        "2024-05-17,20,50.5,20,0,20,9.5 / 2024-06-07,40,0,0,0,20,60"
    ),
    "all the buy-ins, then all the cash-outs": (
        ",Buy-ins,,,Cash-outs,, / Date,Ann,Bo,Cy,Ann,Bo,Cy / 2024-05-17,20,20,20,50.5,0,9.5 / 2024-06-07,40,,20,0,,60"
    ),
    "running totals and standings beside it": (
        "Date,Ann,Bo,Cy,Ann total,Bo total,Cy,,Player,Net / 2024-05-17,30.5,-20,-10.5,30.5,-20,-10.5,,Cy,29.5 / "
        "2024-06-07,-40,,40,-9.5,-20,29.5,,Ann,-9.5"
    ),
    "a column a night": (
        "Poker 2024 / Rank,Player,Total,17-May,7-Jun,Average / 2,Ann,-9.5,30.5,-40,1 / 3,Bo,-20,-20,,1 / "
        "1,Cy,29.5,-10.5,40,1 / ,Total,0,0,0,"
    ),
    "in and out under each night": (
        "Name,5/17/2024,,6/7/2024, / ,In,Out,In,Out / Ann,20,50.5,40,0 / Bo,20,0,, / Cy,20,9.5,20,60"
    ),
    "a row each": (
        "Player,Profit/Loss,Game date,Balance / Ann,30.5,2024-05-17,30.5 / Bo,-20,2024-05-17,-20 / "
        "Cy,-10.5,2024-05-17,-10.5 / ANN ,-40,2024-06-07,-9.5 / Cy.,40,2024-06-07,29.5 / Bo,,2024-06-07,"
    ),
    "a date only once, and subtotals": (
        "Date,Name,In,Out / 2024-05-17,Ann,20,50.5 / ,Bo,20, / ,Cy,20,9.5 / ,Total,60,60 /  / "
        "2024-06-07,Ann,20+20,0 / ,Cy,20,60 /  / Name,Total / Ann,-9.5 / Cy,29.5"
    ),
    "rebuys in money": (
        "Date,Player,Buy-in,Rebuy,Rebuy,Cash out / 2024-05-17,Ann,10,10,,50.5 / 2024-05-17,Bo,10,5,5,0 / "
        "2024-05-17,Cy,20,,,9.5 / 2024-06-07,Ann,20,20,,0 / 2024-06-07,Cy,20,,,60"
    ),
    "rebuys counted": (
        "Date,Player,Place,Buy-in,# Rebuys,Winnings / 2024-05-17,Ann,1,20,0,50.5 / 2024-05-17,Bo,3,20,0,0 / "
        "2024-05-17,Cy,2,20,1,29.5 / 2024-06-07,Ann,2,20,1, / 2024-06-07,Cy,1,20,,60"
    ),
    "a total of the buy-ins": (
        "Date,Player,Buy-in,Rebuys,Total in,Cash-out / 2024-05-17,Ann,20,0,20,50.5 / 2024-05-17,Bo,20,0,20,0 / "
        "2024-05-17,Cy,20,0,20,9.5 / 2024-06-07,Ann,20,20,40,0 / 2024-06-07,Cy,20,0,20,60"
    ),
    "won and lost": (
        "Date,Player,Won,Lost / 2024-05-17,Ann,30.5, / 2024-05-17,Bo,,20 / 2024-05-17,Cy,,10.5 / "
        "2024-06-07,Ann,,40 / 2024-06-07,Cy,40,"
    ),
    "transactions past midnight": (
        "Time,Player,Type,Amount / 2024-05-17 20:00,Ann,Buy-in,20 / 2024-05-17 20:00,Bo,Buy-in,20 / "
        "2024-05-17 20:00,Cy,Buy-in,20 / 2024-05-18 1:10 AM,Ann,Cash out,50.5 / 2024-05-18 01:10,Cy,Cash out,9.5 / "
        "2024-06-07 20:00,Ann,Buy-in,20 / 2024-06-07 21:00,Ann,Rebuy,20 / 2024-06-07 20:00,Cy,Buy-in,20 / "
        "2024-06-07 23:00,Cy,Cash out,60"
    ),
    "a block a night": (
        "Game 1: 17/05/2024 / Player,In,Out / Ann,20,50.5 / Bo,20,0 / Cy,20,9.5 / Total,60,60 /  / "
        "Game 2: 07/06/2024 / Player,In,Out / Ann,40,0 / Cy,20,60 /  / Season / Player,Net / Ann,-9.5 / Cy,29.5"
    ),
    "a summary beside it": (
        "Date,Player,Net,,Player,Net / 2024-05-17,Ann,30.5,,Cy,29.5 / 2024-05-17,Bo,-20,,Ann,-9.5 / "
        "2024-05-17,Cy,-10.5,,Bo,-20 / 2024-06-07,Ann,-40 / 2024-06-07,Cy,40"
    ),
    "French": (
        "sep=; / Date;Joueur;Cave;Recave;Sortie / ven. 17 mai 2024;Ann;20,00 €;;50,50 € / 17 mai 2024;Bo;20 €;;0 € / "
        "17 mai 2024;Cy;10;10;9,5 / 7 juin 2024;Ann;20;20;0 / 7 juin 2024;Cy;20;;60"
    ),
    "Spanish": (
        "Fecha\tJugador\tGanancia / 17 de mayo de 2024\tAnn\t30,5 / 17 de mayo de 2024\tBo\t−20 / "
        "17 de mayo de 2024\tCy\t10,5- / 7 de junio de 2024\tAnn\t-40,- / 7 de junio de 2024\tCy\t40,-"
    ),
    "Japanese": "日付,Ann,Bo,Cy,合計 / 2024年5月17日(金),30.5,▲20,▲10.5,0 / 2024年6月7日(金),▲40,,４０,0",
    "a language that is not known": (
        "Dyddiad,Chwaraewr,Elw / 2024-05-17,Ann,30.5 / 2024-05-17,Bo,-20 / 2024-05-17,Cy,-10.5 / "
        "2024-06-07,Ann,-40 / 2024-06-07,Cy,40"
    ),
    "dates that lost their format": "Date,Ann,Bo,Cy / 45429,30.5,-20,-10.5 / 45450,-40,,40",
    "the year first and short": "Date,Ann,Bo,Cy / 24/05/17,30.5,-20,-10.5 / 24/06/07,-40,,40",
}


def csv(lines):
    return lines.replace(" / ", "\r\n")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_nights(layout):
    assert nights_of(preview_of(csv(LAYOUTS[layout]))) == NIGHTS


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.50", 1234.5), ("-1.234,50 €", -1234.5), ("1\u202f234,5", 1234.5), ("CHF 1'234.50", 1234.5),
        ("$ (20.00)", -20), ("$-20", -20), ("–20 kr", -20), ("R$ 5", 5), ("1.5E+3", 1500), ("₹1,23,456", 123456),
        ("33.333333333", 33.3333), ("Fr. 20.-", 20), ("\u200e-20", -20), ("20 zł", 20), ("2x20", 40),
        ("ca. 20", None), ("20-30", None), ("1.2.3", None), ("5%", None), ("=1+1", None), ("ABC 5", None), ("$", None),
    ],
)  # fmt: skip
def test_an_amount_in_any_notation(cell, value):
    amount = read_amount(cell)
    assert (amount and amount.value / ONE) == value


def grid(*dates, amounts="5,-5"):
    return csv(" / ".join(["Date,Ann,Bo", *(f"{day},{amounts}" for day in dates)]))


def test_an_unclear_order_of_day_and_month_is_asked_about():
    unclear = grid("03/04/2024", "10/04/2024")
    (question,) = (choice for choice in preview_of(unclear).choices if choice.taken is None)
    assert (question.topic, question.why) == ("dates", "'03/04/2024' could be 3 April 2024 or 4 March 2024")
    assert [day for day, _ in nights_of(preview_of(unclear, dates="mdy"))] == ["2024-03-04", "2024-10-04"]
    with pytest.raises(InputError, match="'dmy' does not fit as its dates"):
        preview_of(grid("3/14/2024"), dates="dmy")


def test_nights_that_fall_on_one_weekday_show_their_order():
    assert taken(preview_of(grid("1/5/2024", "1/12/2024", "2/2/2024", "2/9/2024")))["dates"] == "mdy"


def test_dates_with_no_year_take_it_from_the_title_or_the_host_and_run_through_new_year():
    winter = grid("20 Dec", "10 Jan")
    assert taken(preview_of(winter))["year"] is None
    for preview in (preview_of(winter, year="2023"), preview_of(winter, "Season 2023-24.csv")):
        assert [day for day, _ in nights_of(preview)] == ["2023-12-20", "2024-01-10"]


@pytest.mark.parametrize(
    ("amounts", "result"),
    [("1.200;-700;-500", 1200), ("1.250;-1;-0.25", 1.25), ("$1,200;-$1,200;", 1200), ("¥1,250;-¥1,250;", 1250)],
)
def test_three_digits_after_a_mark_go_by_the_rest_of_the_file(amounts, result):
    content = f"Date;Ann;Bo;Cy\n2024-05-17;{amounts}"
    assert nights_of(preview_of(content))[0][1]["Ann"] == result


def test_three_digits_that_nothing_explains_are_asked_about():
    content = "Date;Ann;Bo\n2024-05-17;1.200;-1.200"
    assert taken(preview_of(content))["decimal"] is None
    assert [nights_of(preview_of(content, decimal=mark))[0][1]["Ann"] for mark in ("comma", "point")] == [1200, 1.2]


@pytest.mark.parametrize(
    ("encoding", "heading", "names"),
    [
        ("cp1252", "Datum", ["Jürgen", "Zoë"]),
        ("mac_roman", "Datum", ["Jürgen", "Zoë"]),
        ("utf-16", "Date", ["Zoë", "明"]),
        ("cp1250", "Data", ["Łukasz", "Michał"]),
        ("cp1251", "Дата", ["Иван", "Оля"]),
        ("cp932", "日付", ["田中", "さくら"]),
        ("gbk", "日期", ["小明", "老王"]),
        ("cp949", "날짜", ["민수", "지은"]),
        ("cp1253", "Ημερομηνία", ["Νίκος", "Ελένη"]),
    ],
)
def test_each_countrys_encoding(encoding, heading, names):
    content = f"{heading};{names[0]};{names[1]}\r\n2024-05-17;5;-5\r\n".encode(encoding)
    assert list(nights_of(preview_of(content))[0][1]) == names


def test_an_encoding_that_the_words_do_not_show_is_asked_about():
    content = "Date,דני,רון\n2024-05-17,5,-5".encode("cp1255")
    assert taken(preview_of(content))["encoding"] is None
    assert list(nights_of(preview_of(content, encoding="windows-1255"))[0][1]) == ["דני", "רון"]


def test_unknown_headings_for_in_and_out_are_asked_about():
    content = csv("Dyddiad,Enw,Mewn,Allan / 2024-05-17,Ann,20,35 / 2024-05-17,Bo,20,5")
    assert taken(preview_of(content))["result"] is None
    assert nights_of(preview_of(content, result="Allan - Mewn")) == [("2024-05-17", {"Ann": 15, "Bo": -15})]


def test_a_file_in_which_nobody_loses_is_asked_about_unless_it_says_that_it_is_points():
    assert taken(preview_of(grid("2024-05-17", amounts="3,1")))["unit"] is None
    preview = preview_of(csv("Date,Player,Points / 2024-05-17,Ann,3 / 2024-05-17,Bo,0.5"))
    assert (nights_of(preview), preview.nights[0].results.currency) == ([("2024-05-17", {"Ann": 3, "Bo": 0.5})], None)


def test_running_totals_are_noticed_and_results_are_not_mistaken_for_them():
    rng, days = Random(1), [date(2024, 1, 5) + timedelta(weeks=week) for week in range(30)]
    wins = [rng.choice([-1, 1]) * rng.randint(1, 50) for _ in days]

    def sheet(amounts):
        return "Date,Ann,Bo\n" + "".join(f"{day},{own},{-own}\n" for day, own in zip(days, amounts, strict=True))

    totals = sheet([sum(wins[: week + 1]) for week in range(30)])
    assert taken(preview_of(totals))["totals"] is None
    assert nights_of(preview_of(totals, totals="running")) == nights_of(preview_of(sheet(wins)))


def test_what_is_left_out_is_said():
    preview = preview_of(csv("Date,Ann,Bo,Beers / 2024-05-17,5,-5,7 / 2024-05-24,9,-9,4 / Xmas,1,-1,3"))
    assert preview.notes == ["poker.csv: Left out: row 4 (no date)."]
    assert [match.written for match in preview.names if match.name is None] == ["Beers"]


def test_a_player_may_have_the_name_of_a_thing():
    content = csv("Date,Kitty,Max,Average Joe,=SUM(1),Won / 2024-05-17,-5,1,1,5,-2")
    assert nights_of(preview_of(content))[0][1] == {"Kitty": -5, "Max": 1, "Average Joe": 1, "=SUM(1)": 5, "Won": -2}


def test_a_workbook_with_real_dates_saved_formulas_and_several_sheets():
    heading = ["Date", "Player", "In", "Out", "Net"]
    may = date(2024, 5, 17)
    sheets = {
        "Standings": [["Player", "Total"], ["Ann", -9.5], ["Cy", 29.5]],
        "May": [
            ["Poker"],
            [],
            heading,
            [may, "Ann", 20, 50.5, "=A"],
            [may, "Bo", 20, 0, "=B"],
            [may, "Cy", 20, 9.5, "=C"],
        ],
        "7 June 2024": [heading[1:4], ["Ann", 40, 0], ["Cy", 20.000000000001, 60]],
        "Empty": [],
    }
    content = workbook(
        sheets, {"C": "#,##0.00\\ [$€-407];[Red]\\-#,##0.00\\ [$€-407]"}, {"A": 30.5, "B": -20, "C": -10.5}
    )
    preview = preview_of(content, "poker.xlsx")
    assert (nights_of(preview), taken(preview)["currency"]) == (NIGHTS, "EUR")
    assert nights_of(preview_of(content, sheet="May")) == NIGHTS[:1]


def test_a_formula_with_no_saved_value_is_text_as_a_name_and_refused_as_an_amount():
    rows = [["Date", "=SUM(1)", "Bo", "Total"], [date(2024, 5, 17), 5, -5, "=B2+C2"]]
    assert nights_of(preview_of(workbook({"Poker": rows}))) == [("2024-05-17", {"=SUM(1)": 5, "Bo": -5})]
    with pytest.raises(InputError, match="row 3: the formula =-B3 was saved without its value"):
        preview_of(workbook({"Poker": [*rows, [date(2024, 5, 24), 5, "=-B3"]]}))


@pytest.fixture
def in_new_york(monkeypatch):
    monkeypatch.setenv("TZ", "EST5EDT")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def test_a_poker_now_game_is_of_the_evening_on_which_it_began_here_and_an_account_is_one_person(in_new_york):
    content = poker_now_ledger(
        ("ann's phone", "a", "2024-05-18T05:30", 5000, 1250), ("Ann", "a", "2024-05-18T01:00", 5000, -5000),
        ("Bo", "b", "2024-05-18T01:05", 5000, 2750), ("bo", "c", "", 5000, 1000),
    )  # fmt: skip
    preview = preview_of(content)
    assert (nights_of(preview), taken(preview)["unit"]) == ([("2024-05-17", {"Ann": -37.5, "Bo": 37.5})], "cents")
    assert nights_of(preview_of(content, date="2024-05-18", unit="whole")) == [
        ("2024-05-18", {"Ann": -3750, "Bo": 3750})
    ]


@pytest.mark.parametrize(("buy_in", "unit"), [(100, "whole"), (1000, None), (2000, "cents")])
def test_poker_nows_unit_goes_by_the_buy_in(buy_in, unit):
    content = poker_now_ledger(
        ("Ann", "a", "2024-05-17T19:00", buy_in, 50), ("Bo", "b", "2024-05-17T19:00", buy_in, -50)
    )
    assert taken(preview_of(content))["unit"] == unit


def test_a_poker_now_table_that_is_used_again_has_a_night_for_each_time(in_new_york):
    rows = [(n, n, f"2024-05-{day}T23:00", 100, net) for day in (17, 24) for n, net in (("Ann", day), ("Bo", -day))]
    assert [(day, own["Ann"]) for day, own in nights_of(preview_of(poker_now_ledger(*rows)))] == [
        ("2024-05-17", 17),
        ("2024-05-24", 24),
    ]


def zipped(**parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(f"xl/{name}.xml", part)
    return content.getvalue()


BAD_FILES = {
    "is empty": lambda: "",
    "has no results that Feltwatch can find": lambda: "Date,Ann,Bo\n",
    "is not a CSV file or an xlsx workbook": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "is an older Excel file": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "is not an xlsx workbook": lambda: zipped(content=""),
    "is damaged or cut short": lambda: workbook({"Poker": [["Date"]]})[:-40],
    "is Poker Now's log of hands": lambda: "entry,at,order\n",
    "is over the limit of 5 MB": lambda: b" " * 5_000_001,
    "unpacks to over the limit of 20 MB": lambda: zipped(workbook=" " * 20_000_001),
    "is over the limit of 500,000 cells": lambda: ("," * 999 + "\n") * 501,
    "row 3: '2024-02-30' cannot be the date of a night": lambda: grid("2024-05-17", "2024-02-30"),
    "row 3: '5/17/2024' has day and month in another order": lambda: grid("16/5/2024", "5/17/2024"),
    "row 3: the date is saved as 3 July 2024, but the other dates suggest 7 March 2024": lambda: grid(
        "14/02/2024", "2024-07-03", "21/03/2024"
    ),
    "row 3: Bo's '#REF!' is not an amount": lambda: grid("2024-05-17") + "\n2024-05-24,5,#REF!",
    "row 3: Ann's 'about 5' is not an amount": lambda: grid("2024-05-17") + "\n2024-05-24,about 5,-5",
    "has amounts in both EUR and USD": lambda: grid("2024-05-17", amounts="$5,-€5"),
    "has no column with each player's result": lambda: "Date,Player,Buy-in\n2024-05-17,Ann,5\n2024-05-17,Bo,5",
    "has only one result for most of its nights": lambda: "Date,Casino,Profit\n2024-05-17,Aria,5\n2024-05-18,Wynn,-9",
    "row 2: 'The bank' cannot be a player": lambda: "Date,Player,Net\n2024-05-17,The bank,5\n2024-05-17,Bo,-5",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_the_cause(cause):
    with pytest.raises(InputError) as refusal:
        preview_of(BAD_FILES[cause]())
    assert cause in str(refusal.value)
