import subprocess
import sys

import pytest

pytest.importorskip("fastapi")
httpx = pytest.importorskip("httpx")


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """The real server, run in an empty folder, which it must leave empty."""
    folder = tmp_path_factory.mktemp("server")
    command = [sys.executable, "-m", "wordseek", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
    assert not list(folder.iterdir())


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client
