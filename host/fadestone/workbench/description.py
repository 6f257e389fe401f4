"""All that the page needs to know about a board before it can draw it."""

from dataclasses import asdict
from typing import Any

from fadestone import legend
from fadestone.sim import Simulator
from fadestone.workbench.layout import layout_of, led_boxes
from fadestone.workbench.optics import glow_of
from fadestone.workbench.sound import VOICE

_ABOUT = (
    "Tap a2 to play a friend, or c2 to play the bot. Get your stones in a line, but mind the "
    "one that pulses: it sinks when you place your next. After a match, b2 plays again."
)
_VALUES = "In the menu, one tap shows a value and more taps step it."
_COUNTS = "A number is how many cups light up."


def describe(sim: Simulator, tier: str, port: str) -> dict[str, Any]:
    wiring = sim.wiring
    layout = layout_of(wiring.build)
    return {
        "build": wiring.build,
        "tier": tier,
        "port": port,
        "width": wiring.shape.width,
        "has_panel": wiring.shape.has_panel,
        "budget_ma": wiring.budget_ma,
        "height": layout.height,
        "pads": layout.cups | layout.keys,
        "patches": list(led_boxes(wiring).values()),
        "glow": glow_of(wiring.build)._asdict(),
        "voice": VOICE,
        "legend": {
            "about": _ABOUT,
            "values": _VALUES if wiring.shape.has_panel else f"{_VALUES} {_COUNTS}",
            "keys": asdict(legend.keys(wiring.build)),
            "grids": [asdict(section) for section in legend.grids(wiring.build)],
        },
        "faults": [
            {
                "name": fault.name,
                "summary": fault.summary,
                "parameters": [asdict(parameter) for parameter in fault.parameters],
            }
            for fault in sim.faults.catalogue.values()
        ],
    }
