import json
import subprocess
import sys

import pytest

from tests.commands import run_command


def chop(prizes, stacks, *flags):
    return run_command("chop", "--prizes", prizes, "--stacks", stacks, *flags)


def test_json_has_each_stacks_share_in_the_order_given():
    printed = chop("500,300,200", "500,5000,3000,1500", "--json").stdout
    assert json.loads(printed) == {"icm": [83.73, 377.78, 312.89, 225.6], "chips": [50, 500, 300, 150]}


def test_the_table_has_both_deals_and_their_totals():
    rows = [line.split() for line in chop("500,300,200", "5000,3000,2000", "--round", "5").stdout.splitlines()]
    assert rows[2:] == [
        ["1", "5,000", "50.0%", "385", "400"],
        ["2", "3,000", "30.0%", "325", "320"],
        ["3", "2,000", "20.0%", "290", "280"],
        ["Total", "10,000", "100.0%", "1,000", "1,000"],
    ]


def test_the_table_points_out_what_may_surprise():
    assert "more than the first prize" in chop("70,30", "90,5,5").stdout
    assert "5,500 was read as two stacks" in chop("70,30", "5,500,3,250").stdout


@pytest.mark.parametrize(
    ("prizes", "stacks"),
    [
        ("1500,900.50", "12000,4000"),
        ("$1,500, $900.50", "12,000 4,000"),
        (" 1.5k , 900.5 ", "1.2M,400k"),
        ("1 500; 900,50", "7.5 2.5"),
    ],
)
def test_amounts_are_read_as_people_write_them(prizes, stacks):
    assert json.loads(chop(prizes, stacks, "--json").stdout)["icm"] == [1350.13, 1050.37]


@pytest.mark.parametrize(
    ("prizes", "stacks", "cause"),
    [
        ("70,30", "5,000,3,000", "--stacks seems to have commas both inside and between"),
        ("70,30", "5000,3000, 1500", "commas both inside and between"),
        ("500,300, 200", "5,3,2", "--prizes seems to have commas"),
        ("70,30", "5 000 3 000", "spaces both inside and between"),
        ("1,500,900", "5,3,2", "reads as 1; 500; 900"),
        ("70,30", "5.000,3.000", "could mean 5000 or 5.0"),
        ("70,30", "5,,3", "amount 2 of --stacks is missing"),
        ("70,-30", "5,3", "amount 2 of --prizes, '-30', is below zero"),
        ("70,30", "5,nan", "is not an amount"),
        ("70,30", "5,3,0", "no chips is out"),
        ("50,30,20", "5,3", "3 prizes for 2 players"),
        pytest.param("70,30", "5," * 500 + "5", "from 2 to 100 stacks", id="too many"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(prizes, stacks, cause):
    refusal = chop(prizes, stacks, "--json")
    assert (refusal.returncode, refusal.stdout, refusal.stderr.count("\n")) == (2, "", 1)
    assert cause in refusal.stderr


def test_chop_imports_nothing_heavy():
    code = """import atexit, sys
atexit.register(lambda: print({"numpy", "rich", "feltwatch_referee"} & set(sys.modules)))
from feltwatch.cli import main
main()"""
    command = [sys.executable, "-c", code, "chop", "--prizes", "70,30", "--stacks", "5,3", "--json"]
    assert subprocess.check_output(command, text=True).splitlines()[-1] == "set()"
