import pytest
from hypothesis import HealthCheck, settings

from browsing import launched
from exactsmatch.align.native import library
from support import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _compiled():
    library.load_kernels()


@pytest.fixture(scope="session", autouse=True)
def _own_state_folder(tmp_path_factory):
    """Where servers leave their owner's token."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def start_server(tmp_path):
    """Starts servers on one data directory, and stops them afterwards."""
    started = []

    def start(*flags, **keywords):
        started.append(Server(tmp_path, *flags, **keywords))
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(downloads):
    with launched(downloads) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a page, which must raise no error and ask nothing of any other server."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 900}), []
    context.set_default_timeout(20_000)

    def answer(dialog):
        if dialog.type != "confirm":
            faults.append(dialog.message)
        dialog.accept()

    def open_page(server, view="", as_guest=False):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", answer)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page.on("request", lambda sent: is_own(sent.url, server) or faults.append(sent))
        if server.owners_token and not as_guest:
            page.goto(f"{server.url}/#token={server.owners_token}")
        page.goto(f"{server.url}/#{view}")
        return page

    yield open_page
    context.close()
    assert not faults


def is_own(address, server):
    return server.url in address or address.startswith("data:")
