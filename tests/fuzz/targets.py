"""Each target yields what it gave the parser, and the fault that followed or nothing."""

import json
import re
import time
import traceback
from contextlib import closing
from pathlib import Path

from app import IllegalMove
from app.arcade.contract.trials import random_game, variants
from app.engine.game import Incomplete
from app.games.catalogue import BUILT_IN
from tests.support import chromium_path
from tests.support.commands import every_command
from tests.support.in_process import Host
from tests.support.servers import Server
from tests.support.tabs import DESKTOP, PHONE, Tab

from .spoiling import garbled, warped

GAMES = [entry.name for entry in BUILT_IN]
WORDS = [word for command in every_command() for word in command.words]
WORDS += ["help", "rules", "menu", "pgn", "fen"]
WORDS += ["", "1", "2", "3", "44", "B3", "e2", "e4", "d3", "random", "games", "join", "open"]
SPELLINGS = ("12 across", "from 3", "O-O-O", "e8=Q+", "P-K4", "QRPxP e.p. ch", "2 B", "f6 e5")
START = {"type": "start", "cols": 80, "rows": 24, "aspect": 2.1, "page": True, "plain": False}
START |= {"session": "", "received": 0, "replaces": "", "game": "chess", "join": "", "reader": True}
START |= {"address": "http://127.0.0.1/", "rows_used": 2, "bookmark": {"place": {"menu": True}}}
FROM_A_PAGE = ({"type": "ack", "received": 9}, {**START, "type": "view"}, {"type": "ping"})
FROM_A_PROGRAM = (
    *({"type": kind, "id": 1} for kind in ("hello", "file", "busy")),
    *({"type": kind, "bookmark": START["bookmark"]} for kind in ("bookmark", "parked")),
    {"type": "invitation", "code": "ABCDEF", "result": "Won", "is_your_turn": True},
    {"type": "download", "name": "game.json", "text": "{}"},
    {"type": "wants_file", "limit": 1000, "again": "a"},
    {"type": "call", "id": 1, "name": "open", "arguments": {"match_id": "a" * 32, "code": "ABC"}},
    {"type": "call", "id": 1, "name": "join", "arguments": {"code": "ABCDEF"}},
    {"type": "call", "id": 1, "name": "summaries", "arguments": {}},
)
FAULT = re.compile(r"(fault (?:of its own|in the code of \S+) \(\w+\))")
SECONDS_TO_READ_A_MOVE, SECONDS_TO_DRAW = 0.25, 8


def moves(chance, folder, stack):
    while True:
        name = chance.choice(GAMES)
        for match in random_game(name, chance.getrandbits(30), **chance.choice(variants(name))):
            if match.outcome or chance.random() < len(match.steps) / 150:
                continue
            legal, view, chosen = match.legal_moves(), match.view(match.turn), ""
            sound = [*legal, *(match.game.spell(view, move) for move in legal)]
            for _ in range(100):
                text = garbled(chance.choice(chance.choice((sound, SPELLINGS))), chance, sound)
                given, started, fault = (name, match.moves, chosen, text), time.process_time(), ""
                try:
                    move, chosen = match.read(match.turn, text, chosen)[0], ""
                    fault = "an illegal move is taken" * (move not in legal)
                except IllegalMove as refusal:
                    chosen = refusal.chosen if isinstance(refusal, Incomplete) else chosen
                    is_fit = str(refusal).isprintable() and 0 < len(str(refusal)) < 200
                    fault = "a refusal is not fit to show" * (not is_fit)
                except Exception as error:
                    fault = _where(error)
                if time.process_time() - started > SECONDS_TO_READ_A_MOVE:
                    fault = "it is slow"
                yield given[::-1], fault and f"{name}: {fault}"


def bookmarks(chance, folder, stack):
    """Each visit goes on with stray answers, whose bookmarks are spoiled in their turn."""
    host, known = Host(folder), {}
    while True:
        welcome = {"reader": chance.random() < 0.3}
        answers = [garbled(chance.choice(WORDS), chance, WORDS) for _ in range(2)]
        answers += chance.choices(WORDS, k=2)
        if known and chance.random() < 0.93:
            mark = chance.choice(chance.choice([*known.values()])[-20:])
            welcome["bookmark"] = warped(
                warped(mark, chance) if chance.random() < 0.2 else mark, chance
            )
        else:
            welcome["game"] = chance.choice(GAMES)
            opening = [chance.choice(("1", "players 2", "online")), "x", "", "", "", "random"]
            answers = [*opening, *answers, "resign", "review", "next", "replay", "menu", "games"]
        fault = ""
        try:
            for mark in host.visit(welcome, chance.choice((20, 40, 80)), answers):
                known.setdefault(repr([*mark, *mark["place"], *mark["state"]]), []).append(mark)
        except Exception as error:
            fault = _where(error)
        yield (welcome, answers), fault


def controls(chance, folder, stack):
    server = _server(folder, stack)
    while True:
        sent = [_spoiled(START, chance) if chance.random() < 0.7 else json.dumps(START)]
        sent += [_spoiled(chance.choice(FROM_A_PAGE), chance) for _ in range(chance.randrange(3))]
        with closing(server.connect()) as visit:
            for text in sent:
                visit.socket.send(text.encode(errors="replace"))
            visit.await_prompt_or_end().tell(type="the end")
            visit.await_end()
        fault = "".join(FAULT.findall(visit.words)) or _logged(server)
        yield sent, fault or "no refusal came" * (visit.close_code != 1008)


def channel(chance, folder, stack):
    def script():
        return f"{_spoiled(chance.choice(FROM_A_PROGRAM), chance)}\n", ""

    return _puppet_show(script, chance, folder, stack)


def pictures(chance, folder, stack):
    server, screens = _server(folder / "arcade", stack), []
    for name in GAMES:
        with closing(server.visit(page=True, reader=True, game=name).await_prompt()) as visit:
            for answer in (
                "1",
                "x",
                "",
                "",
                "",
                "44",
                "back",
                "random",
                "hint",
                "resign",
                "review",
            ):
                visit.tell(type="ack", received=len(visit.answer(answer).raw))
            codes = re.findall(r"\x1b\](777\d);(.*?)\x07", visit.raw.decode())
            screens += [dict(codes[: len(codes) - back]) for back in (0, 6, 9, 12)]

    def script():
        codes = dict(chance.choice(screens))
        number = chance.choice(("7770", "7771", "7771", "7771", "7772"))
        text = codes.get(number, "[]")
        is_json = number != "7770"
        codes[number] = _spoiled(json.loads(text), chance) if is_json else garbled(text, chance)
        return "", "".join(f"\x1b]{n};{re.sub('[^ -~]', '', t)}\x07" for n, t in codes.items())

    return _puppet_show(script, chance, folder, stack)


def _puppet_show(script, chance, folder, stack):
    """After each script the page must show the next prompt, and take a click without an error."""
    from playwright.sync_api import Error, sync_playwright

    file = folder / "script.json"
    puppet = Path(__file__).with_name("puppet.py")
    server = _server(folder, stack, PARLOUR_PROGRAM=puppet, SCRIPT=file)
    path = chromium_path()
    browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=path)
    while True:
        is_phone = chance.random() < 0.5
        with closing(browser.new_context(**(PHONE if is_phone else DESKTOP))) as context:
            tab = Tab(context.new_page(), is_phone)
            tab.page.goto(server.url)
            tab.await_prompt().page.locator("#reader").click()
            # A tap would answer the puppet out of step.
            tab.page.evaluate(MUTE_TAPS)
            for number in range(1, 200):
                file.write_text(json.dumps(given := script()))
                try:
                    tab.type("\n").page.wait_for_function(
                        SHOWS, arg=f"ready {number} >", timeout=SECONDS_TO_DRAW * 1000
                    )
                    tab.touch({"x": chance.randrange(20, 340), "y": chance.randrange(80, 400)})
                except Error:
                    tab.errors.append("the page stalls")
                yield given, (fault := "".join(tab.errors[:1]) or _logged(server))
                if fault:
                    break


MUTE_TAPS = """async () => {
    const {src} = document.querySelector('script[src$="main.js"]');
    (await import(src.replace('main.js', 'taps.js'))).Taps.prototype.send = () => {};
}"""
SHOWS = """words => document.querySelector('.xterm-rows').textContent
    .replaceAll('\\u00a0', ' ').includes(words)"""


def _server(folder, stack, **settings):
    limits = {"PARLOUR_STARTS_PER_MINUTE": 100_000, "PARLOUR_RECONNECT_SECONDS": 1}
    server = stack.enter_context(closing(Server(folder, **limits, **settings)))
    server.checked = 0
    return server


def _spoiled(message, chance):
    if chance.random() < 0.1:
        return garbled(json.dumps(message), chance, ("1e999", "9" * 5000))
    depth = chance.randrange(950, 1000)  # About as deep as Python can read.
    return json.dumps(warped(message, chance)).replace("[[]]", "[" * depth + "]" * depth)


def _where(error):
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {place.filename}, line {place.lineno}"


def _logged(server):
    """What the server has newly logged of an exception."""
    log = server.log
    news, server.checked = log[server.checked :], len(log)
    return "".join(re.findall(r"(?m)^[\w.]*(?:Error|Exception)\b.*", news)[-1:])
