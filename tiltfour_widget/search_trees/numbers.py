"""Short texts for the values of one search, which compare as the values do."""

import math
from collections.abc import Iterable
from decimal import Decimal

_FEWEST_DIGITS, _EXACT_DIGITS = 4, 17


class Numbers:
    """Each value gets the digits that tell it from its neighbours. Either sign may be asked for."""

    def __init__(self, values: Iterable[float]) -> None:
        sizes = [0.0, *sorted({abs(value) for value in values if value}), math.inf]
        self._texts = {
            size: _rounded(size, within=min(size - below, above - size) / 2)
            for below, size, above in zip(sizes, sizes[1:], sizes[2:], strict=False)
        } | {0.0: "0", math.inf: "∞"}

    def text(self, value: float) -> str:
        sign = "+" if value > 0 else "\N{MINUS SIGN}" if value < 0 else ""
        return sign + self._texts[abs(value)]


def _rounded(size: float, within: float) -> str:
    is_plain = 0.001 <= size < 1e6
    fewest = max(_FEWEST_DIGITS, len(str(int(size))) if is_plain else 0)
    tries = (f"{size:.{digits}g}" for digits in range(fewest, _EXACT_DIGITS))
    text = next((each for each in tries if abs(float(each) - size) < within), repr(size))
    return format(Decimal(text).normalize(), "f" if is_plain else "e").replace("+", "")
