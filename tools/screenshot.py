"""Photograph the simulator's page in the middle of a round: `python tools/screenshot.py FILE`."""

import asyncio
import shutil
import sys

from playwright.async_api import async_playwright

from fadestone.sim import Simulator
from fadestone.sim.live import LiveBoard
from fadestone.workbench.server import PageServer

MOVES = ("a1", "b2", "c3", "a3", "c1", "c2")


async def photograph(live: LiveBoard, path: str) -> None:
    async with PageServer(live, "simulator").listening(0) as url, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 1120, "height": 700})
        await page.goto(url)
        await page.wait_for_selector("#slate[aria-busy=false]", timeout=120_000)
        await page.screenshot(path=path)
        await browser.close()


def main(path: str) -> None:
    with Simulator("slate", seed=1) as sim:
        sim.ask("new opponent=friend first=red")
        sim.run(4000)
        for cup in MOVES:
            sim.tap(cup)
            sim.run(600)
        with LiveBoard(sim, speed=1e-6) as live:  # as good as still, and not labelled "paused"
            asyncio.run(photograph(live, path))


if __name__ == "__main__":
    main(sys.argv[1])
