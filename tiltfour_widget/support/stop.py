"""A request to stop, from any thread."""


class StoppedError(Exception):
    """The work was stopped before it had an answer."""


class Stop:
    def __init__(self) -> None:
        self.is_set = False

    def set(self) -> None:
        self.is_set = True

    def check(self) -> None:
        if self.is_set:
            raise StoppedError
