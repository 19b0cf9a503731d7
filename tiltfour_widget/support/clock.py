"""The time, as an object that can be passed in."""

import datetime
import time


class Clock:
    def now(self) -> datetime.datetime:
        return datetime.datetime.now(datetime.UTC)

    def monotonic(self) -> float:
        """Seconds, for measuring how long something takes."""
        return time.monotonic()

    def today(self) -> datetime.date:
        return self.now().date()

    def seconds_to_midnight(self) -> int:
        """Rounded up, so that the day has changed once they have passed."""
        now = self.now()
        return 24 * 3600 - (now.hour * 3600 + now.minute * 60 + now.second)
