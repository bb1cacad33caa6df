"""The class server, through its addresses. Every connection is to loopback."""

import csv
import gzip
import io
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from tornado.httpclient import HTTPClientError

from rankmetrics_edu.classroom import limits, room, session
from rankmetrics_edu.classroom.answers_folder import open_class
from rankmetrics_edu.classroom.questions import SITE_FILE
from rankmetrics_edu.cli import main
from rankmetrics_edu.commands import classroom
from tools.room import running_room

POLL, TASK, CODE = "workshop-three-riders", "workshop-exit", "workshop-hunt-ap"
BY_HITS = ["divide-by-hits"]


async def counts(server, question):
    """{(round, the answer's first letter or its mistake): students}, from the exported table."""
    table = (await server.fetch("room/report.csv", headers=server.cookie)).body.decode("utf-8-sig")
    return {
        (row["round"], row["answer"][1] if question == POLL else row["mistake"] or row["right"]): n
        for row in csv.DictReader(io.StringIO(table))
        if row["question"] == question and (n := int(row["students"]))
    }


async def until(page, holds):
    while not holds(message := await page.read_message()):
        pass
    return message


async def move(instructor, student, stage):
    await instructor.write_message(json.dumps({"poll": POLL, "stage": stage}))
    return await poll_state(student, stage)


async def poll_state(student, stage):
    def state(text):
        return json.loads(text)["polls"].get(POLL, {})

    return state(await until(student, lambda text: state(text).get("stage") == stage))


def test_a_poll_follows_peer_instruction(serve, listing):
    line = listing.questions[POLL].outcomes[2].say

    async def visit(server):
        student = await server.socket("student")
        assert json.loads(await student.read_message())["polls"] == {}
        instructor = await server.instructor(POLL)
        assert await poll_state(student, "first vote") == {"stage": "first vote"}
        for device, option in [(1, "a"), (1, "c"), (1, "c"), (2, "c"), (3, "b")]:
            assert await server.answer(device, POLL, option, round=1) == 204
        projected = await until(instructor, lambda html: "<b>3</b>" in html)
        assert "%" not in projected and 'class="right"' not in projected and line not in projected
        assert await server.answer(1, POLL, "b", round=2) == 409

        split = await move(instructor, student, "first split")
        assert split == {"stage": "first split", "split": {"c": 2, "b": 1}}
        projected = await until(instructor, lambda html: "67%" in html)
        assert 'class="right"' not in projected and line not in projected
        assert (
            await server.answer(1, POLL, "b", round=1) == 409
        )  # A change, after seeing the split.
        assert await server.answer(4, POLL, "d", round=1) == 204  # Delayed by the wifi.

        assert await move(instructor, student, "second vote") == {"stage": "second vote"}
        for device, option in [(1, "b"), (2, "c"), (3, "b")]:
            assert await server.answer(device, POLL, option, round=2) == 204
        assert (await move(instructor, student, "revealed"))["right"] == ["b"]
        await until(instructor, lambda html: line in html and 'class="right"' in html)
        assert await server.answer(5, POLL, "b", round=2) == 409
        assert await server.answer(2, POLL, "c", round=2) == 204  # It was counted in time.
        assert await server.answer(6, POLL, "b") == 204  # Reading the reasons is no answer.
        return await counts(server, POLL)

    assert serve(visit) == {
        **{("First vote", "b"): 1, ("First vote", "c"): 2, ("First vote", "d"): 1},
        **{("Second vote", "b"): 2, ("Second vote", "c"): 1},
    }


def test_only_a_private_screen_shows_an_open_vote(serve):
    async def visit(server):
        await server.answer(1, POLL, "c", round=1)
        pages = [(view, private) for private in (False, True) for view in (POLL, "summary")]
        shown = []
        for view, private in pages:
            page = await server.instructor(view, private)
            html = await until(page, lambda html: 'class="join"' not in html)
            assert server.secret not in html
            shown.append("100%" in html)
        return shown

    assert serve(visit) == [False, False, True, True]


def test_polls_return_to_self_study_when_the_instructor_leaves(serve, monkeypatch):
    monkeypatch.setattr(session, "INSTRUCTOR_GRACE", 0.01)

    async def visit(server):
        student, instructor = await server.socket("student"), await server.instructor("join")
        await poll_state(student, "first vote")
        await instructor.write_message(json.dumps({"notebook": "04-average-precision"}))
        polls = json.loads(await until(student, lambda text: POLL not in text))["polls"]
        assert polls and all(name.startswith("04-") for name in polls)
        instructor.close()
        assert json.loads(await student.read_message())["polls"] == {}

    serve(visit)


def test_a_restart_loses_nothing_and_counts_nothing_twice(serve, site):
    async def answer(server):
        await server.answer(1, TASK, 0.583, mistakes=BY_HITS)
        await server.answer(1, TASK, 0.389)
        await server.answer(2, TASK, 0.389)
        return await counts(server, TASK), server.secret

    first = serve(answer)
    assert first[0] == {("First answer", "yes"): 1, ("First answer", "divide-by-hits"): 1}
    file = site.with_name("site-answers") / "class-1.jsonl"
    saved = file.read_bytes() + b'{"format": 1, "event": "ans'
    file.write_bytes(saved)
    assert serve(answer) == first and file.read_bytes() == saved

    serve(lambda server: server.answer(3, TASK, 0.389))
    assert serve(lambda server: counts(server, TASK))["First answer", "yes"] == 2
    assert file.read_bytes().startswith(saved)
    assert set(json.loads(file.read_bytes().splitlines()[-1])) == {
        *("format", "time", "event", "device", "question", "answer", "mistakes", "round")
    }


def test_an_answer_that_cannot_be_saved_is_not_acknowledged(serve, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    async def visit(server):
        with monkeypatch.context() as broken:
            broken.setattr("os.fsync", full_disk)
            assert await server.answer(1, TASK, 0.389) == 503
        assert await counts(server, TASK) == {}
        assert await server.answer(1, TASK, 0.389) == 204

    serve(visit)
    assert serve(lambda server: counts(server, TASK)) == {("First answer", "yes"): 1}


def test_a_new_class_starts_empty_and_keeps_the_old_file(serve, site):
    async def visit(server):
        await server.answer(1, TASK, 0.389)
        student = await server.socket("student")
        old = json.loads(await student.read_message())["class"]
        await (await server.instructor("join")).write_message('{"new_class": true}')
        await until(student, lambda text: old not in text)

    serve(visit)
    assert serve(lambda server: counts(server, TASK)) == {}
    assert TASK in (site.with_name("site-answers") / "class-1.jsonl").read_text(encoding="utf-8")


def test_it_takes_only_what_this_sites_pages_send(serve):
    refused = [
        (("no-such-question", "a"), {}),
        ((POLL, "e"), {}),
        ((POLL, ["a"]), {}),
        ((POLL, "a"), {"round": 3}),
        ((POLL, "a"), {"round": True}),
        ((TASK, 0.5), {"round": 1}),
        ((TASK, "<b>my name</b>"), {}),
        ((TASK, float("nan")), {}),
        ((TASK, 10**400), {}),
        ((TASK, 0.5), {"mistakes": ["=1+1"]}),
        ((TASK, 0.5), {"mistakes": [{}]}),
        ((TASK, 0.5), {"name": "Ada"}),
        ((TASK, 0.5), {"device": "Ada"}),
        ((CODE, "def my_ap(): ..."), {}),
        (("workshop-by-query", "a,z"), {}),
    ]

    async def visit(server):
        for answer, more in refused:
            assert await server.answer(1, *answer, **more) == 400, (answer, more)
        for body in ("", "[" * 2000, b"\xff", "[]", "x" * (limits.LARGEST_MESSAGE + 1)):
            assert (await server.fetch("room/answers", method="POST", body=body)).code == 400
        elsewhere = {"method": "POST", "body": "{}", "headers": {"Origin": "http://other.test"}}
        assert (await server.fetch("room/answers", **elsewhere)).code == 403
        assert await server.answer(1, CODE, mistakes=BY_HITS) == 204
        return await counts(server, TASK), await counts(server, CODE)

    assert serve(visit) == ({}, {("First answer", "divide-by-hits"): 1})


def test_limits_stop_one_device_and_not_the_class_that_shares_its_address(serve, monkeypatch):
    monkeypatch.setattr(limits, "WINDOW", 1e12)
    monkeypatch.setattr(limits, "MOST_PER_ADDRESS", 50)
    monkeypatch.setattr(room, "MOST_DEVICES", 3)

    async def visit(server):
        one = [await server.answer(1, TASK, n, mistakes=BY_HITS) for n in range(45)]
        return one, [await server.answer(device, TASK, 0.389) for device in range(2, 8)]

    one, others = serve(visit)
    assert one == [204] * limits.MOST_PER_DEVICE + [429] * 5
    assert others == [204, 204, 409, 409, 409, 429]


def test_the_instructors_addresses_need_the_secret(serve):
    async def visit(server):
        for path in ("room/", "room/report.csv", "room/?secret=guess", "room/?secret=%C3%A9"):
            assert (await server.fetch(path)).code == 403
        for headers in ({}, server.cookie | {"Origin": "http://other.test"}):
            with pytest.raises(HTTPClientError, match="403"):
                await server.socket("instructor", headers)
        entry = await server.fetch(f"room/?secret={server.secret}", follow_redirects=False)
        assert entry.headers["Location"] == "/room/" and "HttpOnly" in entry.headers["Set-Cookie"]
        page = await server.fetch("room/", headers=server.cookie)
        assert page.code == 200 and server.secret.encode() not in page.body

    serve(visit)


def test_it_serves_the_site_compressed_and_nothing_else(serve, site):
    program = b"\0asm" * 50_000
    (site / "live").mkdir()
    (site / "live" / "python.wasm").write_bytes(program)
    (site / "link").symlink_to(site.parent)
    secret = "site-answers/secret.txt"

    async def visit(server):
        raw = {"decompress_response": False}
        packed = await server.fetch("live/python.wasm", headers={"Accept-Encoding": "gzip"}, **raw)
        assert gzip.decompress(packed.body) == program and len(packed.body) < 1000
        assert packed.headers["Content-Type"] == "application/wasm"
        assert (await server.fetch("live/python.wasm", **raw)).body == program
        again = {"If-None-Match": packed.headers["Etag"]}
        assert (await server.fetch("live/python.wasm", headers=again)).code == 304
        assert b"student.js" in (await server.fetch("")).body
        outside = [f"../{secret}", f"%2e%2e/{secret}", f"link/{secret}", f"{site.parent}/{secret}"]
        for path in [*outside, SITE_FILE, "live/", "%00", "room/static/../server.py"]:
            assert (await server.fetch(path)).code == 404, path

    serve(visit)
    assert "student.js" not in (site / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("options", "host"), [([], "127.0.0.1"), (["--public"], "0.0.0.0")])
def test_it_listens_on_loopback_unless_public(site, monkeypatch, capsys, options, host):
    def refuse(port, address, **_):
        raise OSError(0, f"asked for {address}")

    monkeypatch.setattr(classroom, "bind_sockets", refuse)
    assert run_command("classroom", site, *options) == 1
    assert f"asked for {host}." in capsys.readouterr().err


def test_the_likeliest_network_address_comes_first(monkeypatch):
    found = ["172.17.0.1", "169.254.3.4", "10.0.0.7", "192.168.1.5"]
    monkeypatch.setattr(classroom, "public_ips", lambda: found)
    assert classroom.network_addresses() == ["192.168.1.5", "10.0.0.7", "172.17.0.1"]


def test_the_command_prints_both_addresses_and_how_to_let_the_room_in(site):
    with running_room(site) as opened, socket.create_connection(("127.0.0.1", opened.port)):
        assert f"{opened.root}\n" in opened.printed and "--public" in opened.printed
        assert "█" in opened.printed


def test_the_command_refuses_what_would_lose_or_expose_answers(site, capsys):
    def refusal(*arguments):
        assert run_command("classroom", *arguments, "--port", "0") == 1
        return capsys.readouterr().err

    assert "inside the site" in refusal(site, "--answers", site / "answers")
    assert "tools.site" in refusal(site.parent)
    later = site.parent / "class-1.jsonl"
    later.write_text('{"format": 2, "event": "class"}\n', encoding="utf-8")
    with pytest.raises(ValueError, match="later release"):
        open_class(later)


def run_command(*arguments):
    with ThreadPoolExecutor() as pool:  # It needs a thread that has no event loop.
        return pool.submit(main, list(map(str, arguments))).result()
