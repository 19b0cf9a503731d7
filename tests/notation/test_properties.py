"""Whatever the form and the noise: the right position, a warning or a refusal."""

import random
from collections import Counter

import pytest

import tiltfour_widget as t4

from . import writers
from .outcome import outcome

ROUNDS = 150
KEEP_CASE = (writers.array, writers.link, writers.one_line, writers.kaggle_episode)


def try_form(form, seed):
    dice = random.Random(f"{form.__name__} {seed}")
    variant = "classic" if form in writers.CLASSIC_FORMS else dice.choice(["tilt", "classic"])
    game = writers.random_game(dice, variant)
    text = writers.with_noise(form(game, dice), dice, form in KEEP_CASE)
    position, said = outcome(t4.Position.parse, text, variant)
    if position == game.position:
        return "right", text, said
    return "misread" if not said else "warned" if position else "refused", text, said


@pytest.mark.parametrize("form", writers.FORMS + writers.CLASSIC_FORMS)
def test_no_game_is_misread_in_silence(form):
    results = [try_form(form, seed) for seed in range(ROUNDS)]
    assert [text for verdict, text, _ in results if verdict == "misread"] == []
    # So that refusing everything would not pass.
    assert Counter(verdict for verdict, _, _ in results)["right"] > ROUNDS * 0.6


@pytest.mark.parametrize("form", writers.FORMS + writers.CLASSIC_FORMS)
def test_damaged_text_raises_only_our_errors(form):
    dice = random.Random(form.__name__)
    for _ in range(60):
        text = form(writers.random_game(dice, "classic"), dice)
        for _ in range(dice.randint(1, 3)):
            start = dice.randrange(len(text) + 1)
            added = dice.choice(["", text[start:][:30], *"[]{}()\"',|/:\n\t 08x.-²"])
            text = text[:start] + added + text[start + dice.choice([0, 1, 9]) :]
        position, said = outcome(t4.Position.parse, text)
        assert position or said
