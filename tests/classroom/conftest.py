import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest
from tornado.netutil import bind_sockets

from rankmetrics_edu.classroom.course_questions import installed_listing
from rankmetrics_edu.classroom.server import make_server
from rankmetrics_edu.classroom.session import Session
from tools.room import RoomClient


@pytest.fixture(scope="session")
def listing():
    return installed_listing()


@pytest.fixture
def site(tmp_path, listing):
    """The least that the server takes for a site."""
    (folder := tmp_path / "site").mkdir()
    (folder / "index.html").write_text("<head></head><main>Welcome</main>", encoding="utf-8")
    listing.write(folder)
    return folder


@pytest.fixture
def serve(site, listing):
    """Runs `async def visit(room)` against a server in this process. Each call is a restart."""

    @asynccontextmanager
    async def opened():
        session = Session(listing, site.with_name("site-answers"), ["http://x.test/"])
        [socket] = bind_sockets(0, "127.0.0.1")
        server = make_server(site, session)
        server.add_socket(socket)
        yield RoomClient(socket.getsockname()[1], session.secret)
        server.stop()
        await server.close_all_connections()

    async def run(visit):
        async with opened() as room, asyncio.timeout(30):
            return await visit(room)

    def in_a_thread(visit):
        # Playwright, in other tests, leaves an event loop running in the main thread.
        with ThreadPoolExecutor() as pool:
            return pool.submit(asyncio.run, run(visit)).result()

    return in_a_thread
