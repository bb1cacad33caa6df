"""Open JupyterLab on a workspace, set up for the course."""

import os
import secrets
import sysconfig
from collections.abc import Sequence
from pathlib import Path

import nbformat
from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyter_server.serverapp import ServerApp

from rankmetrics_edu.course import originals
from rankmetrics_edu.workspace import VARIABLE, server_extension

FIRST_LESSON = "notebooks/00-start-here.ipynb"
LOOPBACK = "127.0.0.1"


def launch(workspace: Path, jupyter_arguments: Sequence[str] = ()) -> None:
    """Serve the workspace until the learner stops JupyterLab.

    Our settings beat the user's Jupyter configuration files, and their arguments beat ours.
    """
    from jupyterlab.labapp import LabApp

    settings = {
        "ServerApp.ip": LOOPBACK,
        "ServerApp.root_dir": workspace,
        "ServerApp.kernel_spec_manager_class": f"{__name__}.CourseKernels",
        "LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        "LabApp.app_settings_dir": Path(__file__).with_name("lab_settings"),
        # The wheel installs a copy, but that of an editable install may be out of date.
        "LabApp.extra_labextensions_path": Path(__file__).with_name("labextensions"),
    }
    theirs = {_setting(word) for word in jupyter_arguments if word.startswith("--")}
    ours = [f"--{name}={value}" for name, value in settings.items() if _setting(name) not in theirs]
    server = LabApp.initialize_server([*ours, *jupyter_arguments])
    if hasattr(os, "geteuid") and os.geteuid() == 0 and not server.allow_root:
        raise ValueError(
            "The course is copied, but Jupyter does not run as root unless you allow it. "
            "Run the same command with this at its end: -- --allow-root"
        )
    if "ip" not in theirs:
        server.ip = LOOPBACK  # an old NotebookApp.ip in a file beats even the command line
    if "token" not in theirs:
        _require_login(server)
    if server_extension.__name__ not in server.extension_manager.extensions:
        server_extension.add_to(server)
    _trust_originals(server)
    _prepare_terminals(server, workspace)
    print("Starting JupyterLab. Keep this window open; Ctrl+C twice stops it.", flush=True)
    server.start()


def _setting(argument: str) -> str:
    """`--ip=::1` and `--ServerApp.ip` both set "ip"."""
    return argument.partition("=")[0].lstrip("-").rpartition(".")[2]


def _require_login(server: ServerApp) -> None:
    identity = server.identity_provider
    if not identity.auth_enabled:
        identity.token, identity.token_generated = secrets.token_hex(24), True
        server.log.warning("Your Jupyter configuration turns the token off. Turned it on again.")


def _trust_originals(server: ServerApp) -> None:
    """Lab strips the styles from an untrusted notebook's pictures. Only exact copies gain trust."""
    for path in originals().values():
        if path.suffix == ".ipynb":
            server.contents_manager.notary.sign(nbformat.v4.reads(path.read_text(encoding="utf-8")))


def _prepare_terminals(server: ServerApp, workspace: Path) -> None:
    """Make `rankmetrics-edu reset 02` work in Lab's terminal, and mean this workspace."""
    terminals = server.web_app.settings.get("terminal_manager")
    if terminals is None:
        return
    # Jupyter looks for a terminal's folder, such as "notebooks", in the current folder first.
    for name in {"certfile", "keyfile", "ca_certs"} & (server.ssl_options or {}).keys():
        server.ssl_options[name] = str(Path(server.ssl_options[name]).resolve())
    os.chdir(workspace)
    terminals.extra_env[VARIABLE] = os.environ.get(VARIABLE) or str(workspace)
    terminals.extra_env["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), *os.get_exec_path()]
    )
    if "shell_command" not in server.terminado_settings:
        # Jupyter may have asked for a login shell, whose /etc/profile can replace PATH.
        terminals.shell_command = terminals.shell_command[:1]


class CourseKernels(KernelSpecManager):
    """Makes "python3" this Python, which has the course, whatever else is registered as that."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name == NATIVE_KERNEL_NAME:
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)
