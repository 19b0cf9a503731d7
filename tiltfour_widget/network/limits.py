"""How much the other side may send. `js/src/online/wire.ts` has the browser's share."""

import time

LARGEST_COMMAND = 1024  # characters from a guest
LARGEST_FRAME = 16_384  # bytes in a WebSocket message; an offer to the broker takes about 1,000
MESSAGES_A_SECOND = 10
BURST = 40
SEATED_CONNECTIONS = 4  # the guest's tabs, and connections whose end nobody has noticed yet
WAITING_CONNECTIONS = 4  # that have not said hello
BROKER_PEERS = 8  # in one game, beside the host
SOCKETS = 64
SOCKETS_AN_ADDRESS = 24
PATIENCE_SECONDS = 5  # for a request, a hello or the answer to a ping


class Allowance:
    """A token bucket, for one connection."""

    def __init__(self) -> None:
        self._left = float(BURST)
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(BURST, self._left + (now - self._counted_at) * MESSAGES_A_SECOND)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
