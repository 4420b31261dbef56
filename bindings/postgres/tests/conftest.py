"""A real server with the installed extension, which listens only on a socket in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from pg8000.native import Connection


def pg_folder(option: str) -> Path:
    return Path(subprocess.check_output([os.environ.get("PG_CONFIG", "pg_config"), option], text=True).strip())


@pytest.fixture(scope="session")
def connect():
    programs = pg_folder("--bindir")
    # The server refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *args):
            subprocess.run([programs / program, "-D", "data", *args], cwd=folder, user=user, check=True, timeout=120)

        def connect(database="postgres"):
            address = f"{folder}/.s.PGSQL.5432"
            settings = {"client_encoding": "UTF8"}
            return Connection("tester", database=database, unix_sock=address, timeout=60, startup_params=settings)

        run("initdb", "--username=tester", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "-l", "log", "-o", f"-c listen_addresses= -c unix_socket_directories={folder} -p 5432")
        try:
            with connect() as db:
                db.run("CREATE EXTENSION lanedoku")
            yield connect
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
        assert "terminated by signal" not in Path(folder, "log").read_text()


@pytest.fixture
def db(connect):
    with connect() as connection:
        yield connection
