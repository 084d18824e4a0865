"""A throwaway PostgreSQL."""

import glob
import os
import shutil
import subprocess
import tempfile
from itertools import count

import psycopg

from . import free_port, missing


class Postgres:
    def __init__(self):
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
