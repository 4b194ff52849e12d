"""Run as `python -m tests.referee.crashing_night FOLDER KILLS`: a filmed night whose referee is killed at random.

Each life is a fork, which reports every step once it has returned and goes on from the last one reported.
"""

import gc
import json
import os
import signal
import sys
import time
import traceback
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2

from feltwatch_referee.referee import Referee
from feltwatch_referee.table.set_up import set_layout
from feltwatch_referee.venue.backing_up import backing_up
from feltwatch_referee.venue.venue import Venue
from tests.support import BOARD, HANDS, HI_LO_BOARD, HI_LO_HANDS, FilmedNight, as_sent

DEALS = ((BOARD, HANDS), (HI_LO_BOARD, HI_LO_HANDS))
LAP = 1000.0  # seconds between one showing of the film and the next


def film():
    """The steps of two hands: what the tracker saw, and the dealer's taps."""
    night, steps = FilmedNight(pace=0.7), []
    night.referee.intake.observe = lambda view, _: steps.append(view)
    for deal in DEALS:
        night.play(*deal)
        night.watch(2)
        steps.append({"do": "buy-in", "players": [1], "amount": "1", "paid": True})
        night.sweep()
        steps += [replace(steps[-1], time=steps[-1].time + n / 2) for n in range(1, 20)]
        night.dealer.now = night._watched = steps[-1].time + 0.5
    table_state(night.referee)  # builds its serialiser once, and not in each life
    return night.layout, steps, night.film.picture(5)[:180, :320].copy()


def table_state(referee):
    state = as_sent(referee.snapshots.dealer())
    hand = state["hand"]
    return [state["seq"], [hand["number"], hand["boards"], [seat["cards"] for seat in hand["seats"]], state["ledger"]]]


def live(folder, layout, steps, picture, reported, last_step, pipe):
    referee = Referee(Venue(folder))
    start, (seq, table) = reported
    now = json.loads(json.dumps(table_state(referee)))
    assert now[0] >= seq, "an acknowledged event is gone"
    assert now[0] > seq or table in (None, now[1]), "the hand did not resume"
    if not start:
        set_layout(referee.table, layout, fill_seats=True)
        referee.act({"request": "stakes", "action": {"do": "stakes", "entered": "nothing"}})
    with backing_up(referee.venue, folder, every=0.01):
        for number in range(start, last_step):
            lap, step = number // len(steps), steps[number % len(steps)]
            if isinstance(step, dict):
                referee.act({"request": str(number), "action": step})
            else:
                cards = [replace(card, since=card.since + lap * LAP) for card in step.cards]
                referee.intake.observe(replace(step, time=step.time + lap * LAP, cards=cards), picture)
            pipe.write(json.dumps([number + 1, table_state(referee)]) + "\n")
            pipe.flush()
    referee.venue.close()


def main(folder, kills):
    cv2.setNumThreads(0)
    layout, steps, picture = film()
    gc.freeze()  # or each life's first collection copies every page
    rng, reported = Random(1), [0, [0, None]]
    for life in range(kills + 1):
        last_step = 10**9 if life < kills else (reported[0] // len(steps) + 2) * len(steps)
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                live(folder, layout, steps, picture, reported, last_step, os.fdopen(writing, "w"))
                os._exit(0)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            # One life in ten dies while it starts; the rest some steps in, however slow this machine is.
            lines = [pipe.readline() for _ in range(rng.randint(1, 25) if life % 10 else 0)]
            if life < kills:
                time.sleep(rng.uniform(0, 0.015))
                os.kill(child, signal.SIGKILL)
            whole = [line for line in (*lines, *pipe) if line.endswith("\n")]
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == (-signal.SIGKILL if life < kills else 0)
        reported = json.loads(whole[-1]) if whole else reported
    print(len(DEALS) * last_step // len(steps))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
