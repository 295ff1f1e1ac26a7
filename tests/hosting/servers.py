"""PostgreSQL servers run by hand, for what the service's own launcher rightly cannot do."""

import os
import socket
from contextlib import contextmanager

from api.store.local.account import account_for, prepare_folder
from api.store.local.folder import Folder
from api.store.local.programs import programs_for
from tests.support.services import data_folder, sql


class Server:
    """Its superuser needs no password. It listens on loopback, and lasts for one test."""

    def __init__(self, home):
        folder = Folder(home)
        self.account = account_for(folder)
        prepare_folder(folder, self.account)
        self.programs = programs_for(folder, self.account)
        self.files, self.log = home / "files", home / "files/log"
        self.files.mkdir(0o700)
        os.chown(self.files, self.account.uid, self.account.gid)
        with socket.create_server(("127.0.0.1", 0)) as taken:
            self.port = taken.getsockname()[1]
        self.url = url_of(self)

    def run(self, program, *arguments):
        done = self.account.run(self.programs / program, "--pgdata", self.files, *map(str, arguments))
        assert done.returncode == 0, done.stdout

    def start(self):
        options = f"--port={self.port} --listen_addresses=127.0.0.1 --unix_socket_directories="
        self.run("pg_ctl", "--log", self.log, "--options", options, "start")

    def crash(self):
        if (self.files / "postmaster.pid").exists():
            self.run("pg_ctl", "--mode=immediate", "stop")

    def set(self, name, value):
        sql(self.url, f"ALTER SYSTEM SET {name} = '{value}'")
        sql(self.url, "SELECT pg_reload_conf()")


def url_of(*servers):
    return f"postgresql://postgres@{','.join(f'127.0.0.1:{each.port}' for each in servers)}/postgres"


@contextmanager
def server(standby_of=None):
    with data_folder() as home:
        made = Server(home)
        if standby_of:
            made.run(
                "pg_basebackup",
                "--dbname",
                standby_of.url,
                "--write-recovery-conf",
                "--checkpoint=fast",
                "-N",
            )
        else:
            made.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")
        made.start()
        try:
            yield made
        finally:
            made.crash()
