"""One pair of machines serves every test in this folder, with `BROKER` and `GUEST_PAGE`."""

import gzip
import shutil
import subprocess

import pytest

from tiltfour_widget.site.builder import write_guest_page

from .. import needs
from ..needs import pytest_pycollect_makemodule  # noqa: F401 - a hook


@pytest.fixture(scope="package")
def shared_world(tmp_path_factory):
    from .world import RELEASED, world

    chromium = needs.chromium_and_jupyterlab()
    if not all(map(shutil.which, ["unshare", "nsenter", "ip"])):
        needs.lacking("Linux, with util-linux and iproute2")
    if subprocess.run(["unshare", "--map-root-user", "--net", "true"]).returncode:
        needs.lacking("the right to make user and network namespaces")
    page = write_guest_page(tmp_path_factory.mktemp("page"))
    page.with_name("old.html").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    with (
        world(tmp_path_factory.mktemp("online"), chromium) as made,
        made.peer_server(9000),
        made.static_host(page.parent, 8000),
    ):
        yield made


@pytest.fixture
def world(shared_world, tmp_path):
    notebook = shared_world.notebook
    notebook.page.emulate_media(reduced_motion="reduce")
    notebook.page.evaluate("isBeating = true")
    notebook.execute(f"os.environ['TILTFOUR_HOME'] = {str(tmp_path / 'progress')!r}")
    yield shared_world
    for context in shared_world.host_browser.contexts + shared_world.guest_browser.contexts:
        if context != notebook.page.context:
            context.close()
    notebook.execute("ipywidgets.Widget.close_all()")
    errors = shared_world.errors + notebook.errors
    shared_world.errors.clear()
    notebook.errors.clear()
    assert errors == []
