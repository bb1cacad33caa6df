"""The course's part of a Jupyter server. The wheel turns it on, so it also works on a hub.

It tells the page which cells may run as a notebook opens, and saves widgets as their pictures.
"""

import pkgutil
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from rankmetrics_edu.course import originals
from rankmetrics_edu.workspace import own_cells

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class PlanHandler(APIHandler):
    """Answers the page's `{path, cells}` with `plan`."""

    auth_resource = "contents"

    @web.authenticated
    @authorized("read")  # type: ignore[untyped-decorator]
    async def post(self) -> None:
        match self.get_json_body():
            case {"path": str(path), "cells": list(cells)} if all(map(_is_cell, cells)):
                if not await ensure_async(self.contents_manager.file_exists(path)):
                    raise web.HTTPError(404, "There is no such notebook.")
                self.finish(plan(Path(self.contents_manager.root_dir, path), cells))
            case _:
                raise web.HTTPError(400, "Send a notebook's path and its code cells.")


def _is_cell(cell: object) -> bool:
    fields = own_cells.OpenCell.__annotations__
    return isinstance(cell, dict) and all(isinstance(cell.get(name), str) for name in fields)


def plan(notebook: Path, cells: list[own_cells.OpenCell]) -> dict[str, Any]:
    """The role of each cell, the learner's variables, and files that would replace real modules."""
    known = own_cells.released()
    # An original that is edited in place, as in a checkout, would always agree with itself.
    if notebook.resolve() not in originals().values():
        known = [*known, *own_cells.installed().values()]
    beside = (module.name for module in pkgutil.iter_modules([str(notebook.parent)]))
    roles = own_cells.roles(cells, known)
    theirs = (cell for cell, role in zip(cells, roles, strict=False) if role != "original")
    return {
        "roles": roles,
        "variables": [name for cell in theirs for name in own_cells.assigned_names(cell["source"])],
        "shadows": [name for name in beside if name != "__main__" and find_spec(name)],
    }


def before_saving(model: dict[str, Any], **_: object) -> None:
    """Jupyter's pre-save hook. It leaves alone the notebooks that do not use the course."""
    cells = model.get("content", {}).get("cells", ()) if model.get("type") == "notebook" else ()
    if any("rankmetrics_edu" in "".join(cell["source"]) for cell in cells):
        strip_widgets(model["content"])


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Keep only each widget's picture, because a stored view reopens as "model not found"."""
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)
        if "outputs" in cell:  # A question that has not been answered leaves an empty trace.
            cell["outputs"] = [output for output in cell["outputs"] if output.get("data") != {}]


def add_to(server: ServerApp) -> None:
    address = url_path_join(server.base_url, "rankmetrics-edu", "plan")
    server.web_app.add_handlers(".*$", [(address, PlanHandler)])
    server.contents_manager.register_pre_save_hook(before_saving)


# The two names that Jupyter looks for.
_load_jupyter_server_extension = add_to


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
