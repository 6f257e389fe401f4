"""`fadestone serve`."""

from pathlib import Path
from typing import Annotated

import typer

from fadestone.commands._shared import examples
from fadestone.rooms import DEFAULT_ADDRESS

_EXAMPLES = examples(
    ("fadestone serve", "rooms for this computer"),
    ("fadestone serve --listen 0.0.0.0:8470", "and for phones on its network"),
    ("fadestone serve --limit rooms=50", "change a limit"),
)


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(serve)


def serve(
    listen: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="Where to listen. Port 0 takes any free one.")
    ] = DEFAULT_ADDRESS,
    data: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The database. By default, one in your data folder."),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address that players use, such as a proxy's."),
    ] = None,
    proxy: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Believe X-Forwarded-For from this address."),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Change a limit. May be given many times."),
    ] = None,
) -> None:
    """Host online rooms, for browsers and boards."""
    import asyncio

    from platformdirs import user_data_path

    from fadestone.rooms import server
    from fadestone.rooms.limits import parse_limits
    from fadestone.rooms.site import Site

    site, limits = Site.parse(listen, public_url, proxy), parse_limits(limit or [])
    asyncio.run(server.serve(site, data or user_data_path("fadestone") / "rooms.db", limits))
