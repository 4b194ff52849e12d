"""`python -m feltwatch_vision.training RUN`: scenes, then each network, then the export. Run it again to resume."""

import argparse
import os
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_vision.training.sources import (
    installed_cutouts,
    installed_fonts,
    installed_photos,
    installed_scenery,
    installed_sheets,
    installed_themes,
)

STAGES = ("scenes", "detector", "reader", "surround", "body", "table", "chips", "export")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m feltwatch_vision.training", description=__doc__)
    parser.add_argument("run", type=Path, help="folder for the scenes and checkpoints")
    parser.add_argument("--deck", type=Path, action="append", default=[], help="a folder of 2c.jpg to As.jpg")
    parser.add_argument("--own-art", action="store_true", help="leave out installed card sheets and fonts")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=26000)
    parser.add_argument("--detector-epochs", type=int, default=5)
    parser.add_argument("--reader-steps", type=int, default=30000)
    parser.add_argument("--table-epochs", type=int, default=20)
    parser.add_argument("--start", metavar="DIR", help="a folder of .pt files to train further, such as Feltwatch's")
    parser.add_argument("--threads", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--only", choices=STAGES, action="append", help="run just these stages")
    parser.add_argument("--out", type=Path, help="where the models go (default: RUN/models)")
    options = parser.parse_args()
    if find_spec("ultralytics") is None:
        parser.exit(2, 'Training needs the train extra: pip install ".[train]"\n')

    from feltwatch_vision.training.recipe import Recipe, Run

    sheets, fonts = ([], []) if options.own_art else (installed_sheets(), installed_fonts())
    themes, photos = ([], []) if options.own_art else (installed_themes(), installed_photos())
    scenery, cutouts = ([], []) if options.own_art else (installed_scenery(), installed_cutouts())
    decks = options.deck + sheets
    try:
        recipe = Recipe(**{setting.name: getattr(options, setting.name) for setting in fields(Recipe)})
        run = Run(options.run, recipe, options.threads)
        work: dict[str, Callable[[], None]] = {
            "scenes": partial(run.make_scenes, decks, fonts),
            "detector": run.train_detector,
            "reader": run.train_reader,
            "surround": run.train_surround,
            "body": partial(run.train_body, decks, fonts),
            "table": partial(run.train_table, decks, fonts, themes, photos),
            "chips": partial(run.train_chips, decks, fonts, photos + scenery, cutouts),
            "export": partial(run.export, options.out or options.run / "models"),
        }
        for stage in (stage for stage in STAGES if stage in (options.only or STAGES)):
            work[stage]()
    except InputError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
