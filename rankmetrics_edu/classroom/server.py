"""The class server's addresses, and who may use each."""

import json
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from rankmetrics_edu.classroom import drawing, limits
from rankmetrics_edu.classroom.answers import from_message
from rankmetrics_edu.classroom.export import as_csv
from rankmetrics_edu.classroom.report import Report
from rankmetrics_edu.classroom.room import NotCounted
from rankmetrics_edu.classroom.session import Session
from rankmetrics_edu.classroom.site_files import SiteFiles

INSTRUCTOR_PAGE = "/room/"
PAGE_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


class Handler(RequestHandler):
    @property
    def session(self) -> Session:
        session: Session = self.settings["session"]
        return session

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if not isinstance(error, HTTPError):  # A refusal is explained to its sender alone.
            super().log_exception(kind, error, traceback)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", [None, None])[1]
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish((isinstance(error, HTTPError) and error.get_message()) or "The server failed.")


class Socket(Handler, WebSocketHandler):
    """Tornado refuses a socket that a page of another site opens."""

    def send(self, message: str | dict[str, Any]) -> None:
        with suppress(WebSocketClosedError):
            # A page may go away at any moment, and that is no error.
            self.write_message(message).add_done_callback(lambda f: f.cancelled() or f.exception())


class Questions(Handler):
    """What a student's page needs to draw a ballot, and to send nothing but options and numbers."""

    def get(self) -> None:
        listing = self.session.listing
        questions = {
            name: {"kind": question.kind, "options": question.options}
            for name, question in listing.questions.items()
        }
        self.write({"questions": questions, "mistakes": list(listing.mistakes)})


class Answers(Handler):
    """Status 204 means that the answer is on the disk. After 429 or 503, send it again."""

    def post(self) -> None:
        origin = self.request.headers.get("Origin")
        if origin and urlsplit(origin).netloc != self.request.host:
            raise HTTPError(403, "Only this site's own pages may send answers.")
        self._limit("address", self.request.remote_ip, limits.MOST_PER_ADDRESS)
        try:
            answer = from_message(json.loads(self.request.body), self.session.listing)
        except (ValueError, RecursionError) as error:
            raise HTTPError(400, "%s", error) from None
        self._limit("device", answer.device, limits.MOST_PER_DEVICE)
        try:
            self.session.room.take(answer)
        except NotCounted as reason:
            raise HTTPError(409, "%s", reason) from None
        except OSError as error:
            print(f"An answer was not saved, and will be sent again: {error}", file=sys.stderr)
            raise HTTPError(503, "The answer could not be saved.") from None
        self.session.changed()
        self.set_status(204)

    def _limit(self, kind: str, sender: str | None, most: int) -> None:
        if not self.settings["rate_limit"].allows(sender, most):
            raise HTTPError(429, f"Too many answers came from one {kind}. Wait a few seconds.")


class StudentSocket(Socket):
    def prepare(self) -> None:
        if len(self.session.students) >= limits.MOST_CONNECTED_PAGES:
            raise HTTPError(503, "Too many pages are open.")

    def open(self, *_: str, **__: str) -> None:
        self.session.students.add(self.refresh)
        self.refresh()
        self.session.changed()

    def on_message(self, message: str | bytes) -> None:
        self.close()  # It only listens.

    def on_close(self) -> None:
        self.session.students.discard(self.refresh)
        self.session.changed()

    def refresh(self) -> None:
        self.send(self.session.state)


class Guarded(Handler):
    """Needs the secret. It comes once in the address, and after that in a cookie."""

    def prepare(self) -> None:
        # Cookies ignore the port, so two servers on one computer need two names.
        cookie = f"rankmetrics-room-{urlsplit('//' + self.request.host).port}"
        in_address = self.get_query_argument("secret", None)
        offered = in_address or self.get_cookie(cookie) or ""
        if not secrets.compare_digest(offered.encode(), self.session.secret.encode()):
            raise HTTPError(
                403, "This is the instructor's page. Open the address that the command printed."
            )
        if in_address:
            self.set_cookie(cookie, offered, path=INSTRUCTOR_PAGE, httponly=True, samesite="Lax")
            self.redirect(self.request.path)  # The projector shows the address bar too.


class InstructorPage(Guarded):
    def get(self) -> None:
        self.set_header("Content-Security-Policy", PAGE_POLICY)
        self.write(drawing.fill("instructor_page.html"))


class Export(Guarded):
    def get(self) -> None:
        room = self.session.room
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        name = self.session.file.with_suffix(".csv").name
        self.set_header("Content-Disposition", f'attachment; filename="{name}"')
        self.write(as_csv(Report(self.session.listing, room.answers(), len(room.devices))))


class InstructorSocket(Guarded, Socket):
    """Receives the instructor's commands, and sends the page's body whenever it changes."""

    view, private = drawing.JOIN, False

    def open(self, *_: str, **__: str) -> None:
        self.session.instructors.add(self.refresh)

    def on_message(self, message: str | bytes) -> None:
        session, command = self.session, None
        with suppress(ValueError, RecursionError):
            command = json.loads(message)
        match command:
            case {"view": str(view), "private": bool(private)}:
                self.view, self.private = view, private
            case {"poll": str(poll), "stage": str(stage)} if poll in session.polls():
                session.room.advance(poll, stage)
            case {"notebook": str(notebook)} if notebook in session.listing.notebooks:
                session.room.turn_to(notebook)
            case {"new_class": True}:
                session.start_new_class()
        session.publish()

    def on_close(self) -> None:
        if self.refresh in self.session.instructors:
            self.session.instructors.remove(self.refresh)
            self.session.wait_for_instructor()

    def refresh(self) -> None:
        self.send(drawing.instructor_view(self.session, self.view, self.private))


def make_server(site: Path, session: Session) -> HTTPServer:
    application = Application(
        [
            (INSTRUCTOR_PAGE, InstructorPage),
            (r"/room/instructor", InstructorSocket),
            (r"/room/report\.csv", Export),
            (r"/room/student", StudentSocket),
            (r"/room/questions", Questions),
            (r"/room/answers", Answers),
            (r"/room/static/(.*)", SiteFiles, {"folder": drawing.STATIC}),
            (r"/(.*)", SiteFiles, {"folder": site}),
        ],
        session=session,
        rate_limit=limits.RateLimit(),
        websocket_max_message_size=limits.LARGEST_MESSAGE,
        websocket_ping_interval=20,
        log_function=lambda handler: None,  # A log would hold addresses, and the secret.
    )
    return HTTPServer(
        application,
        max_body_size=limits.LARGEST_MESSAGE,
        body_timeout=30,
        idle_connection_timeout=30,
    )
