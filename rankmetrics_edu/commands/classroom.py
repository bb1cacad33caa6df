"""`rankmetrics-edu classroom`: serve a built site, and collect the room's answers."""

import argparse
import asyncio
import io
import socket
import sys
from ipaddress import ip_address
from pathlib import Path

import segno
from jupyter_client.localinterfaces import public_ips
from tornado.netutil import bind_sockets

from rankmetrics_edu.classroom.limits import allow_many_connections
from rankmetrics_edu.classroom.questions import read_listing
from rankmetrics_edu.classroom.server import INSTRUCTOR_PAGE, make_server
from rankmetrics_edu.classroom.session import Session
from rankmetrics_edu.notation import counted

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Serve a built site, run its polls, and count the students' answers without "
        "their names. Run the same command again to carry on with the same class."
    )
    parser.add_argument("site", metavar="SITE", type=Path, help="the folder of a built site")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    parser.add_argument(
        "--public", action="store_true", help="let other devices on the network connect"
    )
    parser.add_argument(
        "--answers",
        type=Path,
        metavar="DIR",
        help="where to keep the answers (default: SITE-answers, beside the site)",
    )


def run(options: argparse.Namespace) -> None:
    site = options.site.expanduser().resolve()
    answers = options.answers or site.parent / f"{site.name}-answers"
    try:
        asyncio.run(open_room(site, answers.expanduser().resolve(), options.port, options.public))
    except KeyboardInterrupt:
        print(f"\nThe room is closed. Its answers are in {answers}")


async def open_room(site: Path, answers: Path, port: int, public: bool) -> None:
    """Serve until the process is stopped."""
    listing = read_listing(site)
    if answers.is_relative_to(site):
        raise ValueError(
            f"{answers} is inside the site, where students could download it. "
            "Give --answers a folder outside the site."
        )
    sockets = _listen(port, EVERY_NETWORK if public else LOOPBACK)
    port = sockets[0].getsockname()[1]
    hosts = (network_addresses() if public else []) or [LOOPBACK]
    try:
        session = Session(listing, answers, [f"http://{host}:{port}/" for host in hosts])
    except OSError as error:
        raise ValueError(
            f"Cannot keep answers in {answers}: {error.strerror}. "
            "Give --answers a folder that you can write to."
        ) from error
    allow_many_connections()
    make_server(site, session).add_sockets(sockets)
    instructor = f"http://{LOOPBACK}:{port}{INSTRUCTOR_PAGE}?secret={session.secret}"
    print(_announcement(session, instructor, public), flush=True)
    await asyncio.Event().wait()


def network_addresses() -> list[str]:
    """This computer's addresses. Those from 172, which are often Docker's or WSL's, come last."""
    usable = [host for host in public_ips() if not ip_address(host).is_link_local]
    return sorted(usable, key=lambda host: (host.startswith("172."), not host.startswith("192.")))


def _listen(port: int, host: str) -> list[socket.socket]:
    if not 0 <= port <= 65535:
        raise ValueError(f"--port takes a number up to 65535, not {port}.")
    try:
        return bind_sockets(port, host, backlog=1024)
    except OSError as error:
        raise ValueError(
            f"Cannot use port {port}: {error.strerror}. If the room is not open already, "
            "choose another port with --port."
        ) from error


def _announcement(session: Session, instructor: str, public: bool) -> str:
    students, *others = session.addresses
    code = io.StringIO()
    # Half blocks make the code half as tall, but only a Unicode terminal has them.
    compact = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(students).terminal(out=code, compact=compact, border=2)
    lines = [code.getvalue(), f"Students:   {students}"]
    lines += [f"        or  {address}" for address in others]
    lines += [f"Instructor: {instructor}", "Do not project this window: it shows your secret.", ""]
    if not public:
        lines += ["Only this computer can connect. To let the room in, run this with --public."]
    elif LOOPBACK in students:
        lines += ["This computer is on no network. Connect it, and run this again."]
    if devices := len(session.room.devices):
        lines += [
            f"Carrying on with a class in which {counted(devices, 'student')} answered. "
            'For another class, press "Start a new class" on your page.'
        ]
    lines += [f"Answers are saved in {session.file}", "Press Ctrl+C to close the room."]
    return "\n".join(lines)
