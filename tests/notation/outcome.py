"""What came of reading a text."""

import re
import warnings
from typing import NamedTuple

import tiltfour_widget as t4


class Outcome(NamedTuple):
    value: object  # None if it was refused
    said: str  # the warnings, or the error


def outcome(read, *arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            value = read(*arguments, **options)
        except (t4.NotationError, t4.IllegalMoveError) as error:
            return Outcome(None, str(error))
    # The garbage collector may warn of something else meanwhile.
    said = [str(each.message) for each in caught if each.category is t4.NotationWarning]
    return Outcome(value, "\n".join(said))


def check(found, said, wanted, warning):
    assert found == wanted, said
    assert re.search(warning, said) if warning else not said
