"""Starts Python programs as forks of a process that has imported the libraries already.

Importing them is most of what a server or a command does in a test. Nothing of the site is loaded
beforehand, so each fork reads its own settings. Run as a script, this is the process that forks.
"""

import gc
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
from functools import cache
from importlib import import_module

# None of them may read Django's settings or install Twisted's reactor when it is imported.
LIBRARIES = """
    argon2 autobahn.twisted.websocket channels_redis.pubsub charset_normalizer daphne.http_protocol
    daphne.ws_protocol django.contrib.admin django.contrib.postgres.fields
    django.core.mail django.core.management.commands.migrate django.core.serializers.json
    django.db.backends.sqlite3.base django.template.defaulttags django.test django.views.generic
    confusable_homoglyphs.confusables environ importlib.metadata msgspec openskill.models
    platformdirs psycopg psycopg_pool pygments.formatters.html pygments.lexers redis.asyncio
    requests segno servestatic twisted.internet.asyncioreactor twisted.internet.endpoints uvicorn
    websockets.server yaml
""".split()  # noqa: SIM905


class Fork:
    """As much of `subprocess.Popen` as the tests use. It leads a session of its own."""

    def __init__(self, command, *, env, cwd, stdout, stderr):
        self.args, self.returncode = command, None
        request = json.dumps([list(map(str, command[1:])), env, str(cwd)]).encode()
        self._news, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            files = [theirs.fileno(), stdout.fileno(), stderr.fileno()]
            socket.send_fds(_forker()[0], [request], files)
        self.pid = int(self._news.recv(16))

    def poll(self, timeout=0):
        if self.returncode is None:
            ending = select.poll()
            ending.register(self._news, select.POLLIN)
            if ending.poll(timeout and timeout * 1000):
                self.returncode = int(self._news.recv(16, socket.MSG_PEEK))
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, how):
        if self.poll() is None:
            os.kill(self.pid, how)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __del__(self):
        self._news.close()


@cache
def _forker():
    """It ends when this process does, and closes the socket."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        env = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
        command = [sys.executable, "-P", "-u", __file__]
        return ours, subprocess.Popen(command, env=env, stdin=theirs)


def _await_requests():
    """Returns in each fork, with what it is to run."""
    requests = socket.socket(fileno=os.dup(0))
    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    signal.signal(signal.SIGCHLD, lambda *_: os.wait())
    while True:
        request, files, *_ = socket.recv_fds(requests, 2**20, 3)
        if not request:
            sys.exit()
        if not os.fork():
            requests.close()
            _fork_and_report(*files)
            return json.loads(request)
        for file in files:
            os.close(file)


def _fork_and_report(news, stdout, stderr):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if pid := os.fork():
        try:
            os.write(news, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.setsid()
    os.write(news, b"%d" % os.getpid())
    os.dup2(stdout, 1)
    os.dup2(stderr, 2)
    for file in (news, stdout, stderr):
        os.close(file)


def _run(arguments, env, cwd):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        sys.path.insert(0, cwd)
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        sys.path.insert(0, os.path.dirname(arguments[0]))  # noqa: PTH120
        runpy.run_path(arguments[0], run_name="__main__")


if __name__ == "__main__":
    gc.disable()
    for library in LIBRARIES:
        import_module(library)
    assert "twisted.internet.reactor" not in sys.modules
    gc.freeze()
    gc.enable()
    _run(*_await_requests())
