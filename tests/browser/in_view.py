"""Finds what a person on a small screen would have to scroll for, or could not read."""

from collections.abc import Sequence

from .view import View

UPRIGHT = [(375, 553), (390, 720)]
SIDEWAYS = [(568, 320), (667, 331), (844, 390)]

_BOARD = ".t4-drawing, .t4-tilt, .t4-value"
_WORDS = "[role=status], .t4-words, .t4-lesson-text, .t4-reply > *, .t4-answer, .t4-notice"
_FIND = """async (root, [board, words, actions]) => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const found = new Set();
    const isShown = it => it.checkVisibility({visibilityProperty: true})
        && !it.closest(".t4-unseen, .t4-announcer");
    const all = selector => [...root.querySelectorAll(selector)].filter(isShown);
    const name = it => (it.ariaLabel ?? it.textContent).trim().slice(0, 40);
    const buttons = actions.flatMap(action => {
        const button = all("button").find(it => name(it) === action);
        if (!button) found.add(`${action} is missing`);
        return button ?? [];
    });
    for (const part of [...all(board), ...all(words).filter(name), ...buttons]) {
        // The columns' buttons lie over the drawing, and its values over them.
        const owner = part.matches(".t4-drawing, .t4-value") && part.closest(".t4-scene") || part;
        const {left, right, top, bottom} = part.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        for (const point of [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]]) {
            const seen = document.elementFromPoint(...point);
            if (owner.contains(seen) || seen?.ariaLabel === "Dismiss") continue;
            found.add(`${name(part)} is ${seen ? "covered" : "off the screen"}`);
        }
    }
    for (const field of all(".t4-field")) {
        if (field.offsetWidth < 130) found.add(`the board is ${field.offsetWidth} px wide`);
    }
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
        const holder = text.parentElement, size = parseFloat(getComputedStyle(holder).fontSize);
        // Text of no size is for screen readers.
        if (text.data.trim() && isShown(holder) && size > 0 && size < 11) {
            found.add(`${name(holder)} is ${size} px`);
        }
    }
    if (document.documentElement.scrollWidth > innerWidth) found.add("the page is too wide");
    return [...found];
}"""


def out_of_view(view: View, actions: Sequence[str] = (), board: str = _BOARD) -> list[str]:
    """Of the board, the latest words and the buttons named in `actions`. It does not scroll."""
    return view.root.evaluate(_FIND, [board, _WORDS, list(actions)])
