"""`feltwatch serve` and `feltwatch demo`."""

import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from feltwatch.commands.options import DataFolder, DeckName, GameName, LayoutFile, ModelFile, data_folder
from feltwatch.text_files import load_game, load_layout

DEFAULT_PORT = 8052  # fixed, so that OBS and phones find Feltwatch again
Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")]
SourceName = Annotated[str | None, typer.Option(metavar="N|phone|URL|FILE", help="A camera, a stream or a video.")]
Lan = Annotated[bool, typer.Option("--lan", help="Turn phones on, for this run only.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the dashboard.")]


def serve(
    source: SourceName = None,
    layout: LayoutFile = None,
    game: GameName = None,
    turn_swap: Annotated[bool, typer.Option("--turn-swap", help="Switch on the mystery swap on the turn.")] = False,
    river_swap: Annotated[bool, typer.Option("--river-swap", help="Switch on the one on the river.")] = False,
    port: Port = DEFAULT_PORT,
    data: DataFolder = None,
    deck: DeckName = None,
    model: ModelFile = None,
    lan: Lan = False,
    no_browser: NoBrowser = False,
) -> None:
    """Referee a table. Set-up happens in the browser, and is remembered."""
    from feltwatch_dashboard.ports import listen, phone_port
    from feltwatch_dashboard.server import run_dashboard
    from feltwatch_referee.referee import Referee
    from feltwatch_referee.table.set_up import set_game, set_layout
    from feltwatch_referee.venue.backing_up import backing_up
    from feltwatch_referee.venue.venue import Venue
    from feltwatch_vision.capture.sources import choose_source
    from feltwatch_vision.detection.models import ModelChoice

    choice = choose_source(source) if source is not None else None
    zones, chosen = load_layout(layout) if layout else None, load_game(game) if game else None
    folder = data_folder(data)
    with listen(port, lan) as socket, closing(Venue(folder)) as venue:
        table, rules = venue.table(), venue.table().set_up.rules
        if zones:
            set_layout(table, zones, fill_seats=True)
        swaps = replace(rules, turn_swap=turn_swap or rules.turn_swap, river_swap=river_swap or rules.river_swap)
        set_game(table, chosen, swaps if swaps != rules else None)
        venue.until_closed.enter_context(backing_up(venue, folder))
        first, *others = (Referee(venue, table.number) for table in venue.tables)
        if deck is not None or model is not None:
            first.camera.set_model(ModelChoice(deck, model and str(Path(model).resolve())))
        for referee in others if choice else [first, *others]:
            referee.camera.resume()
        if choice:
            first.camera.use(choice)
        run_dashboard([first, *others], socket, f"Data is kept in {folder}.", not no_browser, phone_port(port))


def demo(
    game: GameName = None,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="Deal the same hands again.")] = None,
    port: Port = DEFAULT_PORT,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the demo's data here.")] = None,
    lan: Lan = False,
    no_browser: NoBrowser = False,
) -> None:
    """Watch Feltwatch referee a simulated table. Needs no camera."""
    from feltwatch.demo.night import DemoNight, lay_the_table
    from feltwatch_dashboard.ports import listen
    from feltwatch_dashboard.server import run_dashboard
    from feltwatch_referee.referee import Referee
    from feltwatch_referee.venue.venue import Venue

    chosen = load_game(game or "2omaha")
    with (
        listen(port, lan) as socket,
        tempfile.TemporaryDirectory(prefix="feltwatch-demo-", ignore_cleanup_errors=True) as scratch,
        closing(Venue(data or Path(scratch), simulated=True)) as venue,
    ):
        lay_the_table(referee := Referee(venue), chosen)
        referee.camera.run(lambda _: DemoNight(referee.table.next_opening, seed), "Simulated table")
        run_dashboard([referee], socket, "The table is simulated; the model and the referee are real.", not no_browser)
