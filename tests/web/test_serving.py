"""The server through an evening's mishaps: bad requests, races, kills and a broken file."""

import json
import random
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, build_opener

import pytest
from repositories import clone_of
from served import Server, eventually, reply_to
from terminals import Terminal

from satcli.games.options import RollFlags
from satcli.web.moves import JOINING, MOVES


def rolls(table):
    return [record for record in table.data()["history"] if record["kind"] == "risk"]


def test_a_roll_is_answered_with_its_record_and_reaches_those_who_wait(table, server):
    seat, ask = server.seat("magena"), table.json("ask magena fin 3")["id"]
    state = server.state(seat)
    assert {"version", "scene", "bowl", "party", "asks", "log", "me"} <= state.keys()
    assert [one["id"] for one in state["asks"]] == [ask] and "me" not in server.state(server.screen)
    waiting = server.send("GET", f"{server.screen}api/state?after={state['version']}")
    assert server.post(seat, "roll", ask=ask, risk=1).status == 403
    roll = server.move(seat, "roll", words=["+rope"], ask=ask)
    assert roll == table.json("log -n 1") and (roll["asked"], roll["seat"]) == (ask, "magena")
    after = reply_to(waiting).json
    assert (after["asks"], after["log"][-1]["id"]) == ([], roll["id"])


def test_a_secret_changes_no_version_and_the_terminals_play_does(table, server):
    before = server.state(server.screen)
    table.play("note Hush --secret", "magena fin 3 --secret")
    assert server.state(server.screen) == before
    waiting = server.send("GET", f"{server.screen}api/state?after={before['version']}")
    table.sat("tell 'The door opens'")
    assert reply_to(waiting).json["handout"]["note"] == "The door opens"


def test_a_double_tap_and_a_retry_after_a_kill_roll_once(table, server):
    seat = server.seat("magena")

    def tap(server):
        return server.move(seat, "roll", key="tap", words=["fin", "3"])

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(tap, [server] * 4))
    server.kill()
    with server.again() as again:
        assert [*answers, tap(again)] == [answers[0]] * 5
        assert again.move(again.seat("tobin"), "roll", key="tap", words=["d6"])["who"] == "tobin"
    assert len(rolls(table)) == 1


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_dice_that_were_shown_are_recorded_however_the_server_ends(table, server, ending):
    table.play("char set magena --fin 2 --skill hiding=2", "ask magena fin 3")
    table.git("init -q")
    seat = server.seat("magena")
    first = server.start_picking(seat, ask="", skill="hiding")
    second = server.move(seat, "pick", turn=0, places=first["allowed"][:1])["picking"]
    assert server.state(server.screen)["picking"] == [second] and "seed" not in second
    assert "picking dice" in table.refused("answer magena")
    assert "rolling" not in table.git("status --porcelain")
    waiting = server.send("GET", f"{seat}api/state?after={server.state(seat)['version']}")
    server.process.send_signal(ending)
    assert server.process.wait(20) == (-ending if ending == signal.SIGKILL else 0)
    waiting.close()
    assert table.objects("ask list") == []
    [roll] = rolls(table)
    assert roll["faces"][:5] == first["dice"] and roll["seat"] == "magena"
    assert roll["choices"]["attribute"][0] == [first["allowed"][0] + 1]
    assert not list(table.folder.glob(".*rolling"))
    table.sat("verify --strict")


def test_a_player_who_walks_away_gets_the_automatic_picks(table, monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    (folder / "sitecustomize.py").write_text(
        "import satcli.campaign.picking\nsatcli.campaign.picking.PATIENCE = 0"
    )
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=":")
    with Server(table) as server:
        shown = server.start_picking(server.seat("magena"), words=["fin", "3"])
        assert eventually(lambda: rolls(table))[-1]["faces"][:5] == shown["dice"]
        eventually(lambda: not server.state(server.screen)["picking"])


def test_nothing_is_lost_when_seats_the_terminal_and_a_sync_write_at_once(table, hub):
    other = clone_of(hub, "Far")
    with Server(table, "--sync") as server, ThreadPoolExecutor(4) as pool:

        def from_a_seat(link):
            return [server.move(link, "note", text=f"Tap {n}")["id"] for n in range(25)]

        def from_a_terminal(where):
            made = [json.loads(where.process("--json roll d6").out)["id"] for _ in range(6)]
            eventually(lambda: where.process("sync").code == 0)
            return made

        jobs = [pool.submit(from_a_seat, server.seat(who)) for who in ("magena", "tobin")]
        jobs += [pool.submit(from_a_terminal, where) for where in (table, other)]
        made = {id for job in jobs for id in job.result()}
        eventually(lambda: made <= {record["id"] for record in table.data()["history"]})
        server.process.terminate()
        server.process.wait()
    assert len(made) == 62
    table.sat("verify --strict --git")


def test_an_editors_save_is_shown_and_kept(table, server):
    table.edit("fin = 1", "fin = 2  # trained")
    assert server.move(server.seat("magena"), "roll", words=["fin", "3"])["rating"] == 2
    assert "# trained" in table.text()


def test_moves_that_an_editor_saves_over_are_put_back(table, server):
    table.play("value set magena hp=9/9")
    seat, opened = server.seat("magena"), table.text()
    made = [server.move(seat, "value", name="hp", by=-2), server.move(seat, "note", text="Ow")]
    table.sat("note Ambush --secret")
    table.path.write_text(opened.replace('"Goblins"', '"Trolls"'))
    eventually(lambda: "Ow" in table.text())
    assert table.objects("log -n 2") == made and table.data()["name"] == "Trolls"
    assert table.sheet("magena")["values"] == {"hp": 7}
    table.sat("verify --strict")


@pytest.mark.parametrize("how", ["hide", "checkout"])
def test_a_move_that_is_taken_out_on_purpose_stays_out(table, hub, server, how):
    seat = server.seat("magena")
    spoiler = server.move(seat, "note", text="The butler did it")["id"]
    table.sat(f"hide {spoiler}") if how == "hide" else table.git("checkout campaign.toml")
    server.move(seat, "note", text="Anyway")
    assert "butler" not in table.text()


@pytest.mark.parametrize("damage", ['gm_notes = "zqxjk', "", None])
def test_while_the_file_cannot_be_read_the_last_view_stays(table, server, damage):
    seat, text = server.seat("magena"), table.text()
    before = server.state(seat)
    table.path.unlink() if damage is None else table.path.write_text(damage)
    refusal = server.post(seat, "roll", key="tap", words=["d6"])
    assert refusal.status == 423 and "zqxjk" not in refusal.text and ".toml" not in refusal.text
    assert server.state(seat) == before and "cannot be read" in server.get(seat).text
    assert "sat verify" in server.process.stderr.readline()
    table.path.write_text(text)
    assert server.move(seat, "roll", key="tap", words=["d6"])["kind"] == "dice"
    assert "cannot be read" not in server.get(seat).text


def test_no_body_meets_a_fault(table, server):
    table.play("gear add magena 900 rope", "bowl add 900", "value set magena hp=5/9")
    rng, seat = random.Random(0), [server.seat(who) for who in ("magena", "tobin")]
    keys = [
        *RollFlags.__annotations__,
        "words",
        "who",
        "name",
        "by",
        "text",
        "line",
        "thing",
        "how",
    ]
    keys += ["turn", "places", "points", "sign", "attribute", "notation", "seat", "self", "player"]
    values = ["", " ", "tobin", "rope", "hp", "fin", "\ud800", "\0", "-", "²", 3, -1, 10**30, True]
    values += [None, 1.5, [], [1], ["fin", "3"], [None], [[1]], {"a": 1}, "d6", "x" * 10_001]
    usual = {"who": "tobin", "thing": "rope", "name": "hp", "by": 1, "text": "Hi", "skill": "x"}
    needs = {"gear": "who thing", "value": "name by", "note": "text", "advance": "skill"}
    needs |= dict.fromkeys(("offer", "withdraw", "bowl", "take"), "who") | {"make": "name"}
    for number in range(450):
        move = rng.choice([*MOVES, *JOINING])
        body = {key: usual[key] for key in needs.get(move, "").split()}
        body |= {"words": ["fin", "3"]} if move in ("roll", "start", "odds") else {}
        body |= {rng.choice([*body] * 20 + keys): rng.choice(values)}
        link = server.invite if move in JOINING else seat[number % 2]
        reply = reply_to(server.send("POST", f"{link}api/{move}", json.dumps(body)))
        assert reply.status == 200 or (400 <= reply.status < 500 and reply.json["error"]), (
            move,
            body,
        )
    for body in (b"[]", b"{", b"\xff", b"[" * 50_000, b"9" * 5_000):
        assert reply_to(server.send("POST", f"{seat[0]}api/note", body)).status in (400, 429)
    table.sat("verify --strict")


def test_bodies_rates_and_waiting_requests_have_limits(server):
    seat, other = server.seat("magena"), server.seat("tobin")
    assert server.post(seat, "note", text="é" * 10_000).status == 200
    promised = server.send("POST", f"{seat}api/note", headers={"Content-Length": "999999999"})
    assert reply_to(promised).status == 413
    chunked = server.send("POST", f"{seat}api/note", iter([b" " * 40_000] * 2))
    assert reply_to(chunked).status == 413
    flood = (server.post(seat, "note", text="") for _ in range(5_000))
    assert next(reply for reply in flood if reply.status == 429).headers["Retry-After"]
    assert server.post(other, "roll", words=["d6"]).status == 200
    path = f"{server.screen}api/state?after={server.state(server.screen)['version']}"
    waiting = [server.send("GET", path) for _ in range(101)]
    server.state(other)
    server.move(other, "note", text="Wake up")
    assert sorted(reply_to(one).status for one in waiting) == [200] * 100 + [429]


def test_a_port_that_is_taken_and_other_bad_options(table):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in table.refused(f"serve --port {port}")
    for options in ("--port x", "--url example.org", "--gm", "--lan --host 127.0.0.1"):
        table.refused(f"serve {options}", 2)
    assert "--serve" in table.refused("play --lan", 2)


def test_a_code_is_drawn_for_an_address_that_phones_can_reach(table):
    with Terminal(table, "serve --port 0 --url https://example.org/", rows=60) as screen:
        screen.wait_for("▄▄▄▄▄", "https://example.org/join/")


def test_the_prompt_serves_and_prints_moves_above_the_line(table):
    with Terminal(table, "play --serve --port 0", rows=40) as prompt:
        prompt.wait_for("/join/")
        prompt.wait_for_line()
        prompt.child.send("note half typed")
        url = table.json("seat magena")["url"]
        build_opener(ProxyHandler({})).open(f"{url}api/roll", b'{"words": ["fin", "3"]}').close()
        prompt.wait_for("Magena · Finesse 1 · Risk 3")
        prompt.wait_for_line("note half typed")
        prompt.child.send("\x15quit\r")
        assert prompt.ended() == 0


def test_no_other_command_loads_the_server(table):
    code = "import sys; from satcli.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    for line in ("ask magena fin 3", "answer magena", "seat magena", "status", "--help", "play"):
        done = subprocess.run(
            [sys.executable, "-c", code, *line.split()],
            cwd=table.folder,
            input="",
            capture_output=True,
            text=True,
        )
        loaded = {*done.stdout.split()}
        assert "satcli.cli.main" in loaded
        assert not loaded & {"satcli.web", "starlette", "uvicorn", "segno", "ifaddr"}
