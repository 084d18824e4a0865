"""Reviews chess games on the real page, with Stockfish in Chromium.

python -m benchmarks.browser_review GAMES.pgn --games 12 [--cache FILE] [--peer FOLDER]

It reports the server's processor time, and how true the verdicts are by benchmarks.review.
--peer is a checkout of another release, whose server is timed on the same games.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from app import Match, read_matches
from app.arcade.matches.transcripts import transcription
from app.engine.game import AnyGame
from app.engine.judgement import Judgement
from app.games.chess.engine_judge import RecheckingJudge, read_analysis
from app.server.web import stockfish

from .oracles import Oracle
from .review import measure_reviews

ROOT = Path(__file__).resolve().parents[1]
SHOWS = "words => document.querySelector('.xterm-rows')?.textContent.includes(words)"
POLL_MILLISECONDS = 250
PATIENCE_MILLISECONDS = 1_200_000


class ReplayingJudge(RecheckingJudge):
    """The page's judge, with the answers that the page gave."""

    def __init__(self, game: AnyGame, answers: dict[str, object]) -> None:
        super().__init__(game, "Stockfish")
        self._from_page = answers

    def analyse(self, view: Any) -> Judgement:
        return read_analysis(view.board, self._from_page[view.board.fen()])


@contextmanager
def serving(folder: Path, port: int) -> Iterator[psutil.Process]:
    with tempfile.TemporaryDirectory() as data:
        variables = {**os.environ, "PORT": str(port), "PARLOUR_DATA": data, "PARLOUR_ENGINE": ""}
        variables["PARLOUR_PRELOAD"] = "off"  # Or a warm parent's start would be counted too.
        command = [sys.executable, "-m", "app", "serve"]
        server = subprocess.Popen(command, cwd=folder, env=variables, stdout=subprocess.DEVNULL)
        try:
            while server.poll() is None and not _is_up(port):
                time.sleep(0.5)
            yield psutil.Process(server.pid)
        finally:
            server.terminate()
            server.wait()


def _is_up(port: int) -> bool:
    with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/healthz"):
        return True
    return False


def processor_seconds(server: psutil.Process) -> float:
    """Of the server and every program that it runs."""
    times = [process.cpu_times() for process in [server, *server.children(recursive=True)]]
    return sum(each.user + each.system for each in times)


def await_words(page: Page, words: str) -> None:
    page.wait_for_function(
        SHOWS, arg=words, polling=POLL_MILLISECONDS, timeout=PATIENCE_MILLISECONDS
    )


def review_all(
    browser: Browser, folder: Path, port: int, matches: list[Match]
) -> tuple[float, dict[str, object]]:
    """The server's seconds from typing `review` to the summary, and the page's answers by FEN."""
    seconds = 0.0
    with serving(folder, port) as server, browser.new_context(bypass_csp=True) as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{port}")
        for match in matches:
            await_words(page, "game >")
            page.keyboard.type("open\n")
            page.fill("#pasted", transcription(match))
            page.click("#opener button")
            await_words(page, "Move 0 of")
            before = processor_seconds(server)
            page.keyboard.type("review\n")
            await_words(page, "accuracy")
            seconds += processor_seconds(server) - before
            page.keyboard.type("menu\n")
        stored = page.evaluate("sessionStorage.getItem('parlour-analyses')")
    return seconds, dict(json.loads(stored or "[]"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="a PGN file, of which every other game is taken")
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--cache", type=Path, help="keeps the oracle's answers")
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--port", type=int, default=8800)
    arguments = parser.parse_args()
    if not stockfish.fetch():
        parser.error("Stockfish could not be fetched")
    matches = list(read_matches(arguments.source))[1::2][arguments.skip :][: arguments.games]
    plies = sum(len(match.steps) for match in matches)
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        seconds, answers = review_all(browser, ROOT, arguments.port, matches)
        print(f"The server: {seconds:.2f} s for {plies} plies", flush=True)
        judge = ReplayingJudge(matches[0].game, answers)
        with ExitStack() as stack:
            measure_reviews(matches, Oracle(stack, "chess", arguments.cache), judge, whole=None)
        if arguments.peer:
            peer_seconds, _ = review_all(browser, arguments.peer, arguments.port, matches)
            print(f"The peer: {peer_seconds:.2f} s. Ours is {seconds / peer_seconds:.2f} of that.")


if __name__ == "__main__":
    main()
