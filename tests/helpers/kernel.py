"""A real kernel, spoken to as a notebook's page would: cells and comm messages."""

import itertools
import time
from contextlib import contextmanager

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

PATIENCE = 240  # seconds, for a busy machine
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


@contextmanager
def started(folder):
    """With no kernel folders to search, it runs on this interpreter."""
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel(cwd=folder)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(PATIENCE)
        yield Kernel(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


class Kernel:
    def __init__(self, client):
        self._client = client
        self.interrupt = client.parent.interrupt_kernel

    def start(self, code):
        """Start a cell, and iterate over its messages."""
        return self._answers(self._client.execute(code))

    def run(self, code):
        """What a cell prints."""
        return printed(self.start(code))

    def show(self, code):
        """A view of the widget that a cell ends with."""
        messages = list(self.start(code))
        (output,) = (each["data"] for _, each in messages if _WIDGET_VIEW in each.get("data", {}))
        model = output[_WIDGET_VIEW]["model_id"]
        opened = {each["comm_id"]: each["data"] for kind, each in messages if kind == "comm_open"}
        return View(self, model, opened[model]["state"], output)

    def tell(self, model, content):
        """Send a widget a custom message, and iterate over the answers."""
        data = {"method": "custom", "content": content}
        message = self._client.session.msg("comm_msg", {"comm_id": model, "data": data})
        self._client.shell_channel.send(message)
        return self._answers(message["header"]["msg_id"])

    def _answers(self, request):
        while True:
            message = self._client.get_iopub_msg(timeout=PATIENCE)
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") == request:
                assert kind != "error", "\n".join(content["traceback"])
                if content.get("execution_state") == "idle":
                    return
                yield kind, content | {"buffers": message["buffers"]}


def printed(messages):
    return "".join(content["text"] for kind, content in messages if kind == "stream").strip()


class View:
    """It hears only the answer to each command, as Colab is reported to lose a thread's pushes."""

    def __init__(self, kernel, model, state, output):
        self.kernel, self.model, self.state, self.output = kernel, model, state, output
        self.snapshot = state["snapshot"]
        self._serials = itertools.count()
        self.send("attach", view="test")

    @property
    def screen(self):
        return self.snapshot["screen"]

    @property
    def errors(self):
        return [each["text"] for each in self.snapshot["notices"] if each["level"] == "error"]

    def send(self, kind, **fields):
        """Send a command, and poll until nothing is pending."""
        self._ask(kind, **fields)
        give_up = time.monotonic() + PATIENCE
        while self.snapshot["pending"]:
            assert time.monotonic() < give_up, "the widget is stuck"
            time.sleep(0.05)
            self._ask("poll")

    def _ask(self, kind, **fields):
        serial = str(next(self._serials))
        command = {"type": kind, "id": serial, "revision": self.snapshot["revision"], **fields}
        snapshots = [
            content["data"].get("state", {}).get("snapshot", {})
            for _, content in self.kernel.tell(self.model, command)
            if content.get("comm_id") == self.model
        ]
        answers = [each for each in snapshots if each.get("ack") == serial]
        assert answers, f"{command} got no answer"
        self.snapshot = answers[0]
