"""How much capacitance a pad has, and how much a finger adds. Millimetres and picofarads."""

import math

from fadestone.wiring import Profile

VACUUM_PF_PER_MM = 0.008854
COVER_PERMITTIVITY = 3.0
COVER_MM = 2.0
FINGERTIP_MM = 10.0

BARE_PIN_PF = 10.0
_PAD_PF = 17.0
_LEAD_STEP_PF = 0.35
_PANEL_PF = 14.0


def finger_pf(cover_mm: float = COVER_MM) -> float:
    """A fingertip and the pad as the two plates of a capacitor, with the cover between."""
    area = math.pi * (FINGERTIP_MM / 2) ** 2
    return VACUUM_PF_PER_MM * COVER_PERMITTIVITY * area / cover_mm


def idle_pf(wiring: Profile, pad: str) -> float:
    """An untouched pad with its lead. No two leads are the same length."""
    lead = _LEAD_STEP_PF * wiring.shape.pads.index(pad)
    over_panel = wiring.shape.has_panel and pad in wiring.shape.cups
    return BARE_PIN_PF + _PAD_PF + lead + (_PANEL_PF if over_panel else 0.0)
