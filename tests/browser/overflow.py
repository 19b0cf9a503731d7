"""Finds text and controls that are cut off, or that spill out of their place."""

# These scroll by design: their text can be of any length.
_SCROLLERS = ".t4-list, .t4-printed, .t4-map, [data-fit] .t4-tracebacks > .t4-notices"
_HOLDERS = "button, .t4-seat, .t4-value, .t4-box, .t4-words, .t4-notice, "
_HOLDERS += ".t4-segments, .t4-verdict, .t4-help, .t4-list, .t4-pane, .t4-card"

_FIND = """(root, [scrollers, holders]) => {
    const found = new Set();
    const check = (box, from, what) => {
        for (let outer = from; outer && outer !== root; outer = outer.parentElement) {
            if (outer.matches(scrollers)) return;
            if (!outer.matches(holders) && getComputedStyle(outer).overflow === "visible") continue;
            const room = outer.getBoundingClientRect();
            // A line's box is a little taller than its letters.
            if (box.left < room.left - 0.6 || box.right > room.right + 0.6
                || box.top < room.top - 3 || box.bottom > room.bottom + 3) {
                found.add(`${what.trim().slice(0, 40)} leaves ${outer.className || outer.tagName}`);
            }
        }
    };
    const isShown = element => element.checkVisibility({visibilityProperty: true})
        && !element.closest(".t4-announcer, .t4-unseen, select, textarea");
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
        if (!text.data.trim() || !isShown(text.parentElement)) continue;
        const range = new Range();
        range.setStart(text, 0);
        range.setEnd(text, text.data.trimEnd().length);
        for (const box of range.getClientRects()) {
            if (box.width > 4) check(box, text.parentElement, text.data);
        }
        for (const word of text.data.matchAll(/(?<!\\S)[A-Za-z]{2,12}(?![^\\s.,:])/g)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const pieces = [...range.getClientRects()].filter(it => it.width);
            if (pieces.length > 1) found.add(`${word[0]} is broken over two lines`);
        }
    }
    for (const control of root.querySelectorAll("button, select, textarea, .t4-input, img")) {
        if (!control.checkVisibility({visibilityProperty: true})) continue;
        const name = control.ariaLabel ?? control.textContent;
        check(control.getBoundingClientRect(), control.parentElement, name);
        if (control.matches("textarea") && control.scrollHeight > control.clientHeight + 1) {
            found.add(`${name} hides some of its text`);
        }
    }
    const host = root.closest(".t4-host, main");
    const [box, room] = [root, host].map(it => it.getBoundingClientRect());
    if (box.right > Math.min(room.right, innerWidth) + 1) found.add("the widget leaves its pane");
    return [...found];
}"""

RESIZE = """async (root, width) => {
    root.closest(".t4-host").style.width = width && `${width}px`;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
# All in one call, as a round trip to the browser costs more than the search.
_SWEEP = f"""async (root, [widths, selectors]) => {{
    const found = [];
    for (const width of widths) {{
        await ({RESIZE})(root, width);
        const real = root.getBoundingClientRect().width;
        found.push(real === width ? ({_FIND})(root, selectors) : [`the width is ${{real}}`]);
    }}
    await ({RESIZE})(root, "");
    return found;
}}"""

WIDE_FONT = '.t4-app { font-family: Verdana, "DejaVu Sans", sans-serif !important }'


def overflows(view):
    return view.root.evaluate(_FIND, [_SCROLLERS, _HOLDERS])


def overflows_by_width(view, widths):
    found = view.root.evaluate(_SWEEP, [widths, [_SCROLLERS, _HOLDERS]])
    return dict(zip(widths, found, strict=True))
