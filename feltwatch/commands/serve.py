"""`feltwatch start`, `feltwatch serve` and `feltwatch demo`."""

import time
import webbrowser
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from socket import socket
from typing import TYPE_CHECKING, Annotated

import typer

from feltwatch.commands.options import DataFolder, DeckName, GameName, LayoutFile, ModelFile, data_folder
from feltwatch.text_files import load_game, load_layout
from feltwatch_engine.errors import InputError

if TYPE_CHECKING:
    from feltwatch_engine.games import Game
    from feltwatch_referee.referee import Referee
    from feltwatch_referee.venue.venue import Venue
    from feltwatch_vision.capture.sources import SourceChoice
    from feltwatch_vision.detection.models import ModelChoice
    from feltwatch_vision.layout.zones import Layout

_OTHER_STARTS_WITHIN = 15.0  # seconds, even on years of nights
DEFAULT_PORT = 8052  # fixed, so that OBS and phones find Feltwatch again
Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")]
SourceName = Annotated[str | None, typer.Option(metavar="N|phone|URL|FILE", help="A camera, a stream or a video.")]
Lan = Annotated[bool, typer.Option("--lan", help="Turn phones on, for this run only.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the dashboard.")]


@dataclass(frozen=True)
class _Flags:
    """What the command line asks of the first table."""

    source: "SourceChoice | None" = None
    layout: "Layout | None" = None
    game: "Game | None" = None
    turn_swap: bool = False
    river_swap: bool = False
    model: "ModelChoice | None" = None


def _start_referees(venue: "Venue", folder: Path, flags: _Flags) -> list["Referee"]:
    from feltwatch_referee.referee import Referee
    from feltwatch_referee.table.set_up import set_game, set_layout
    from feltwatch_referee.venue.backing_up import backing_up

    table, rules = venue.table(), venue.table().set_up.rules
    if flags.layout:
        set_layout(table, flags.layout, fill_seats=True)
    turn_swap, river_swap = flags.turn_swap or rules.turn_swap, flags.river_swap or rules.river_swap
    swaps = replace(rules, turn_swap=turn_swap, river_swap=river_swap)
    set_game(table, flags.game, swaps if swaps != rules else None)
    venue.until_closed.enter_context(backing_up(venue, folder))
    first, *others = (Referee(venue, table.number) for table in venue.tables)
    if flags.model:
        first.camera.set_model(flags.model)
    for referee in others if flags.source else [first, *others]:
        referee.camera.resume()
    if flags.source:
        first.camera.use(flags.source)
    return [first, *others]


def _serve_folder(folder: Path, listener: socket, port: int, open_browser: bool, flags: _Flags) -> None:
    """Serves until it is stopped. Whenever the host puts other data in the folder's place, it opens it afresh."""
    from feltwatch_dashboard.ports import EVERY_NETWORK, HOST_ONLY, listen, phone_port
    from feltwatch_dashboard.server import run_dashboard
    from feltwatch_referee.storage.folder import served_at
    from feltwatch_referee.venue.venue import Venue

    host, own_port = listener.getsockname()
    note = f"Your data is kept in {folder}.\nKeep this window open while you play."
    while True:
        is_replaced = False
        try:
            with listener, closing(Venue(folder)) as venue, served_at(folder, f"http://{HOST_ONLY}:{own_port}/"):
                referees = _start_referees(venue, folder, flags)
                is_replaced = run_dashboard(referees, listener, note, open_browser, phone_port(port))
        except InputError:
            if not is_replaced:  # data that is replaced is kept whole, so it needs no closing backup
                raise
        if not is_replaced:
            return
        print("Opening the data that you chose…", flush=True)
        listener, flags, open_browser = listen(own_port, host == EVERY_NETWORK), _Flags(), False


def start(port: Port = DEFAULT_PORT, data: DataFolder = None) -> None:
    """Start Feltwatch and open its page. If it is running already, only open the page."""
    from feltwatch_dashboard.ports import listen
    from feltwatch_referee.storage.folder import FolderInUse, address_served

    folder = data_folder(data)
    try:
        listener = listen(port)
    except InputError:  # whoever double-clicks cannot give another
        listener = listen(port := 0)
    try:
        _serve_folder(folder, listener, port, open_browser=True, flags=_Flags())
    except FolderInUse:
        deadline = time.monotonic() + _OTHER_STARTS_WITHIN
        while not (address := address_served(folder)):
            if time.monotonic() > deadline:
                raise InputError("another window is using Feltwatch's data. Close it, and try again") from None
            time.sleep(0.1)
        print(f"Feltwatch is already running in another window, at {address}", flush=True)
        webbrowser.open(address)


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
    """Referee a table. The night is set up in the browser, and the choices are remembered."""
    from feltwatch_dashboard.ports import listen
    from feltwatch_vision.capture.sources import choose_source
    from feltwatch_vision.detection.models import ModelChoice

    flags = _Flags(
        choose_source(source) if source is not None else None,
        load_layout(layout) if layout else None,
        load_game(game) if game else None,
        turn_swap,
        river_swap,
        None if deck is None and model is None else ModelChoice(deck, model and str(Path(model).resolve())),
    )
    _serve_folder(data_folder(data), listen(port, lan), port, not no_browser, flags)


def demo(
    game: GameName = None,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="Deal the same hands again.")] = None,
    port: Port = DEFAULT_PORT,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the demo's data here.")] = None,
    lan: Lan = False,
    no_browser: NoBrowser = False,
) -> None:
    """Watch Feltwatch referee a simulated table. Needs no camera."""
    from feltwatch.demo.night import demo_table
    from feltwatch_dashboard.ports import listen
    from feltwatch_dashboard.server import run_dashboard

    chosen = load_game(game or "2omaha")
    with listen(port, lan) as listener, demo_table(chosen, seed, data) as referee:
        note = "This is a demo. The table is simulated, but its cards are really read and ruled."
        run_dashboard([referee], listener, note, not no_browser)
