"""Two network namespaces joined by a cable, from which no packet can leave."""

import shlex
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

HOST_IP, GUEST_IP = "10.77.0.1", "10.77.0.2"


class Machine:
    def __init__(self, stack: ExitStack, *unshare: str) -> None:
        # It holds the namespace for as long as its input is open.
        command = [*unshare, "sh", "-c", "echo ready; cat"]
        holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        stack.enter_context(holder)
        if not holder.stdout.readline():
            raise OSError("this user cannot make a network namespace")
        self.pid = holder.pid
        self.prefix = ["nsenter", "-t", str(self.pid), "-U", "-n", "--preserve-credentials"]

    def run(self, *command: str) -> str:
        done = subprocess.run([*self.prefix, *command], capture_output=True, text=True, check=True)
        return done.stdout

    def ip(self, *commands: str) -> None:
        for command in commands:
            self.run("ip", *command.split())

    @contextmanager
    def dropping(self, packets: str) -> Iterator[None]:
        """Lose packets without a word, such as those of "ipproto udp"."""
        self.ip(f"rule add {packets} blackhole")
        try:
            yield
        finally:
            self.ip(f"rule del {packets} blackhole")

    @contextmanager
    def serving(self, ready: str, *command: str) -> Iterator[None]:
        """Run a server, from the line that it prints when `ready`."""
        with subprocess.Popen(
            [*self.prefix, *command], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert any(ready in line for line in server.stdout), f"{command} did not start"
                yield
            finally:
                server.kill()  # PeerServer would wait for its clients to leave

    def wrap(self, program: str, script: Path) -> str:
        """A script that runs a program here. Playwright reaches it through pipes."""
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.prefix, program])} "$@"\n')
        script.chmod(0o755)
        return str(script)


@contextmanager
def two_machines() -> Iterator[tuple[Machine, Machine]]:
    with ExitStack() as stack:
        host = Machine(stack, "unshare", "--map-root-user", "--net")
        guest = Machine(stack, *host.prefix, "unshare", "--net")
        host.ip(f"link add eth0 type veth peer name eth0 netns {guest.pid}")
        for machine, address in (host, HOST_IP), (guest, GUEST_IP):
            machine.ip("link set lo up", f"addr add {address}/24 dev eth0", "link set eth0 up")
            machine.ip("route add default dev eth0")  # Chromium gathers no candidates without it
        yield host, guest
