"""A throwaway PostgreSQL."""

import glob
import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from . import free_port, missing, skip_if_quick, wait_until


class Postgres:
    """A PostgreSQL server on a free port, which a test may stop and start."""

    def __init__(self):
        skip_if_quick()
        found = sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb")) or [shutil.which("initdb")]
        if not found[-1]:
            missing(
                "This test needs PostgreSQL: apt install postgresql, or brew install postgresql"
            )
        self._programs = os.path.dirname(found[-1])
        self._folder = tempfile.mkdtemp(prefix="parlour-postgres-")
        # PostgreSQL will not run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        self._numbers = count()
        self._run("initdb", "--no-sync", "--auth=trust", "--username=parlour", "--encoding=UTF8")
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "-l", f"{self._folder}/log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        """Its URL, spelled as Heroku spells one."""
        name = f"test{next(self._numbers)}"
        server = f"postgres://parlour@127.0.0.1:{self.port}"
        run_sql(f"{server}/postgres", f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, name, *arguments):
        command = [f"{self._programs}/{name}", "-D", f"{self._folder}/data", *arguments]
        environment = {**os.environ, "LC_ALL": "C"}
        subprocess.run(
            command, user=self._user, cwd="/", env=environment, check=True, capture_output=True
        )


def run_sql(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


class Bouncer:
    """PgBouncer in transaction mode, with fewer server connections than clients."""

    def __init__(self, postgres):
        path = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
        path = path or missing("This test needs PgBouncer: apt install pgbouncer")
        self._ports = postgres.port, free_port()
        self._folder = tempfile.TemporaryDirectory()
        os.chmod(folder := self._folder.name, 0o755)
        Path(folder, "users").write_text('"parlour" ""')
        Path(folder, "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._ports[0]}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self._ports[1]}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {folder}/users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\n"
        )
        user = "postgres" if os.geteuid() == 0 else None
        self._process = subprocess.Popen([path, "-q", f"{folder}/ini"], user=user, cwd="/")
        wait_until(self._is_up)

    def _is_up(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._ports[1])) == 0

    def url_for(self, url):
        return url.replace(*(f":{port}/" for port in self._ports))

    def close(self):
        self._process.kill()
        self._process.wait()
        self._folder.cleanup()
