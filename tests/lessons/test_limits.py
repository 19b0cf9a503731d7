"""What a lesson file may not hold, and what is assumed of it."""

import pytest

import tiltfour_widget as t4

STEP = 'title = "t"\n[[step]]\ntext = "x"\n'


@pytest.mark.parametrize(
    "text",
    [
        STEP + "a." * 16_000 + "a = 1",
        STEP + '"a" . ' * 900 + "a = 1",
        STEP + "[" + "a." * 900 + "a]",
        STEP + "a = " + "[" * 17 + "]" * 17,
        STEP + "a = " + "{a = " * 900,
    ],
    ids=lambda text: text[30:45],
)
def test_a_deeply_nested_lesson_is_refused(text):
    with pytest.raises(t4.LessonError, match=r"line 4: .* limit of 16"):
        t4.Lesson.parse(text)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_a_lessons_text_are_no_nesting(quote):
    words = "a." * 99 + "[{" * 99
    lesson = t4.Lesson.parse(f"# {words}\n" + STEP.replace('"x"', quote + words + quote))
    assert lesson.steps[0].text == words


def test_a_lesson_says_what_it_assumed_of_a_position():
    with pytest.warns(t4.NotationWarning, match="step 1: .*no tilt spent"):
        t4.Lesson.parse(f'{STEP}position = """{t4.Position.from_moves("4").diagram()}"""')
