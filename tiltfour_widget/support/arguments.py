"""Checks that several public functions share."""

import numbers
import operator
from typing import Any


def as_plain(value: Any) -> Any:
    """An array or a number of numpy or PyTorch as Python's own, and anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if number < least or (most is not None and number > most):
        allowed = f"{least} or more" if most is None else f"from {least} to {most}"
        raise ValueError(f"{name} must be {allowed}, not {number}")
    return number


def check_seconds(seconds: float | None) -> None:
    if not isinstance(seconds, numbers.Real | None):
        raise TypeError(f"seconds must be a number or None, not {type(seconds).__name__}")
    if seconds is not None and not seconds >= 0:
        raise ValueError(f"seconds must be 0 or more, not {seconds}")


def check_function(name: str, function: object) -> None:
    if not callable(function):
        raise TypeError(f"{name} must be a function, not {type(function).__name__}")
