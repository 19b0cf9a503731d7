"""Still and moving pictures, checked by their pixels and their parsed XML."""

import io
import math
import os
import re
import sys
from base64 import b64decode
from itertools import pairwise, product
from xml.etree import ElementTree

import PIL
import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image, ImageChops, ImageColor, ImageSequence

from tiltfour_widget import Arrow, Game, Label, Position, Ring
from tiltfour_widget.render.pictures.animation import gif_of
from tiltfour_widget.render.pictures.gallery import gallery
from tiltfour_widget.rules.history import History

from ..conftest import ROOT, run_python

CELLS = {"C": "#ff6f61", "G": "#ffc93c", ".": "#f6f8fd"}
GREEN, WHITE, FRAME = "#3df0a8", "#ffffff", "#2a47a0"
LONG_GAME = "33133712242135L575632R524176527654452543"
HOSTILE = '</text></svg><script>alert("&amp;")</script>]]>'
POSITIONS = [
    Position(),
    Position.from_moves("4453L"),
    Position.from_moves("44444412", "classic"),
    Position.from_moves(LONG_GAME[:-1]),
]


def is_near(pixel, color):
    return math.dist(pixel[:3], ImageColor.getrgb(color)) < 12


class Board:
    """A picture's pixels, found by space. `corner` is the frame's, in hundredths of a space."""

    def __init__(self, image, height=7, corner=(0, 0), width=740):
        self.image, self.height, self.corner = image, height, corner
        self.scale = image.width / width

    def at(self, column, row, right=0, down=0):
        x = self.corner[0] + 100 * column - 30 + right
        y = self.corner[1] + 100 * (self.height - row) + 70 + down
        return self.image.getpixel((int(x * self.scale), int(y * self.scale)))

    def cell(self, column, row):
        pixel = self.at(column, row, 19, 19)  # between a disc's mark and its edge
        return next((cell for cell, color in CELLS.items() if is_near(pixel, color)), "?")

    def rows(self):
        rows = range(self.height, 0, -1)
        return ["".join(self.cell(column, row) for column in range(1, 8)) for row in rows]


def painted(position, corner=(0, 0), width=740, **options):
    image = Image.open(io.BytesIO(position.to_png(width, **options)))
    return Board(image, position.variant.height, corner, width)


def parsed(drawing):
    return ElementTree.fromstring(drawing.replace(' xmlns="http://www.w3.org/2000/svg"', ""))


def rows_in(root, height):
    """What the `<use>` elements put in each space."""
    named, found = {f"#{each.get('id')}": each for each in root.iterfind("defs/*")}, {}
    for use in root.iterfind("use"):
        used = named[use.get("href")]
        if used.tag == "g":
            color, places = used[1].get("fill"), [(int(use.get("x", 0)), int(use.get("y", 0)))]
        else:
            runs = [map(int, run) for run in re.findall(r"M(\S+) (\S+?)v(-\d+)", used.get("d"))]
            color = use.get("stroke")
            places = [(x, each) for x, y, up in runs for each in range(y, y + up, -100)]
        for cell in (cell for cell in CELLS if CELLS[cell] == color):
            found |= dict.fromkeys(places, cell)
    across = range(-300, 301, 100)
    return ["".join(found[x, y] for x in across) for y in across[-height:]]


def frames_of(game, tmp_path, **options):
    game.to_gif(tmp_path / "game.gif", **options)
    with Image.open(tmp_path / "game.gif") as file:
        assert file.info["loop"] == 0
        return [
            (
                Board(each.convert("RGB"), game.start.variant.height, (30, 96), 800),
                each.info["duration"],
            )
            for each in ImageSequence.Iterator(file)
        ]


@pytest.mark.parametrize("position", POSITIONS, ids=lambda each: each.ply)
def test_both_formats_show_the_position_at_one_size(position):
    root, height = parsed(position.to_svg()), position.variant.height
    assert rows_in(root, height) == painted(position).rows() == position.rows()
    assert root.findtext("title") == root.findtext("text") == position.caption()
    size = Image.open(io.BytesIO(position.to_png())).size
    assert size == (int(root.get("width")), int(root.get("height"))) == (300, 40 * height + 44)


def test_the_plain_svg_stays_small():
    for position in History.of(Position(), LONG_GAME).positions:
        assert len(position.to_svg()) < 2500


def test_an_id_means_the_same_in_every_picture():
    marks = [Ring((n, 5), "gold", style="disc") for n in range(1, 8) for _ in range(n)]
    meanings = {}
    for position in History.of(Position(), LONG_GAME).positions:
        for each in parsed(position.to_svg(marks=marks)).iterfind(".//*[@id]"):
            text = ElementTree.tostring(each)
            assert meanings.setdefault(each.get("id"), text) == text
    assert len(meanings) > 40


def test_a_winning_line_is_looped_and_other_discs_are_dimmed():
    board = painted(Position.from_moves("1212121"))
    assert [row[:2] for row in board.rows()[3:]] == ["C.", "C?", "C?", "C?"]
    assert is_near(board.at(1, 4, down=-47), WHITE)
    assert is_near(board.at(1, 5, down=-47), FRAME)


def test_marks_are_drawn_where_they_are_put():
    marks = [
        Ring((1, 1)),
        Ring((1, 1), "#f0f"),
        Ring((2, 2), style="dashed"),
        Ring((3, 3), "#000", style="filled"),
        Ring((4, 4), "coral", style="disc"),
        Ring((4, 4), "gold", style="disc"),
        Arrow((5, 1), (7, 1), "#00f"),
        Label((6, 6), "WWWWWWWWWWWW", "#f00"),
    ]
    board = painted(Position(), marks=marks)
    assert is_near(board.at(1, 1, 43), GREEN)
    assert is_near(board.at(1, 1, 32), "#f0f")
    ring = [board.at(2, 2, 43 * math.cos(n / 10), 43 * math.sin(n / 10)) for n in range(63)]
    assert 20 < sum(is_near(pixel, GREEN) for pixel in ring) < 45
    assert is_near(board.at(3, 3), "#b9babe")
    assert is_near(board.at(4, 4, -19, 13), CELLS["C"])
    assert is_near(board.at(4, 4, 28, 9), CELLS["G"])
    arrow = board.at(6, 1), board.at(7, 1, -35, 14), board.at(5, 1, 35, 14)
    assert [is_near(pixel, "#00f") for pixel in arrow] == [True, True, False]
    empty = painted(Position()).image.convert("RGB")
    change = ImageChops.difference(board.image.convert("RGB"), empty).crop((0, 0, 740, 220))
    left, _, right, _ = change.getbbox()
    assert 520 <= left < right <= 620


def test_heat_shades_spaces_but_not_discs():
    heat = [[0] * 7] * 6 + [[2, -2, 1, None, 0, 0, 0]]
    board = painted(Position.from_moves("1"), heat=heat)
    hot, cold, warm, *clear = (board.at(column, 1, 36, 36) for column in range(1, 6))
    assert hot[1] > warm[1] > cold[1]
    assert cold[0] > 150 > hot[0]
    assert all(is_near(pixel, FRAME) for pixel in clear)
    assert board.cell(1, 1) == "C"


def test_weights_stand_over_their_columns_and_tilts_lie_below():
    options = {"weights": {"2": 0.8, "5": 0.4, "L": 0.8, "R": 0.2}}
    board = painted(Position(), (0, 150), **options)
    assert board.rows() == Position().rows()
    tall = [sum(is_near(board.at(n, 7, 0, -up), GREEN) for up in range(70, 220)) for n in (2, 5, 6)]
    assert tall == pytest.approx([96, 50, 0], abs=3)
    wide = [sum(is_near(board.at(4, 1, s * n, 102), GREEN) for n in range(300)) for s in (-1, 1)]
    assert wide == pytest.approx([170, 45], abs=3)
    root = parsed(Position().to_svg(caption=False, **options))
    assert [each.text for each in root.iter("text")] == ["0.8", "0.4", "Left 0.8", "Right 0.2"]
    assert root.findtext("desc").startswith("Weights: column 2, 0.8;")


def test_coordinates_count_from_the_bottom_left():
    position = Position.from_moves("1", "classic")
    assert painted(position, (46, 0), 786, coordinates=True).rows() == position.rows()
    texts = parsed(position.to_svg(coordinates=True, caption=False)).findall("text")
    texts.sort(key=lambda each: (float(each.get("x", 0)), float(each.get("y"))))
    assert "".join(each.text for each in texts) == "6543211234567"


def test_text_stays_text():
    marks = [Label((1, 1), "<b>&lt;</b>", description=HOSTILE)]
    root = parsed(Position().to_svg(caption=HOSTILE, marks=marks))
    label, *lines = (each.text for each in root.iter("text"))
    assert (label, "".join(lines), root.findtext("title")) == ("<b>&lt;</b>", HOSTILE, HOSTILE)
    assert root.findtext("desc") == f"{HOSTILE} at column 1, row 1."
    assert len(lines) > 1


def test_a_png_replaces_what_its_font_lacks():
    def png(caption):
        return Position().to_png(caption=caption)

    assert png("Zoë \u2014 勝") == png("Zoe - ?") != png("Zoe - !")


@pytest.mark.parametrize("size", [32, 1000])
def test_odd_overlays_draw_at_any_size(size):
    marks = [Ring((1, 1), style="dashed")] * 6 + [Label((7, 7), "\u0301")] * 9
    png = Position().to_png(size, marks=marks, weights=[0] * 9, caption="\u200d")
    assert Image.open(io.BytesIO(png)).width == size


def test_a_png_shows_in_a_cell():
    png = Position().to_png()
    shown, _ = DisplayFormatter().format(png)
    assert shown["image/png"] == png
    assert shown["text/plain"] == f"<PNG of {len(png):,} bytes>"


@pytest.mark.parametrize("method", [Position.to_svg, Position.to_png])
@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"size": 0}, ValueError, "size must be from 32 to 2400"),
        ({"size": "board.png"}, TypeError, "not a path"),
        ({"size": 1.5}, TypeError, "size must be a whole number"),
        ({"coordinates": "no"}, TypeError, "coordinates must be True or False"),
        ({"caption": 3}, TypeError, "caption must be True, False or a str"),
        ({"caption": "a\0"}, ValueError, "a caption cannot hold"),
        ({"caption": "a" * 201}, ValueError, "at most 200"),
        ({"marks": [Ring((1, 7))]}, ValueError, "classic board has 6 rows"),
        ({"heat": [[0] * 7] * 7}, ValueError, "heat must have 6 rows"),
        ({"weights": {"L": 1}}, ValueError, "classic game has none"),
    ],
)
def test_bad_arguments_for_a_still(method, options, error, cause):
    with pytest.raises(error, match=cause):
        method(Position("classic"), **options)


def test_a_gallery_shows_each_position_over_its_caption():
    shown = gallery({HOSTILE: "4453L", 0.5: POSITIONS[2]}, size=120)
    cells = ElementTree.fromstring(re.sub("(<img[^>]*)>", r"\1/>", shown._repr_html_()))
    assert [cell.findtext("div") for cell in cells] == [HOSTILE, "0.5"]
    for cell, position in zip(cells, POSITIONS[1:3], strict=True):
        root = parsed(b64decode(cell.find("img").get("src").partition(",")[2]).decode())
        assert (root.get("width"), rows_in(root, position.variant.height)) == (
            "120",
            position.rows(),
        )
    assert str(shown).endswith(f"\n\n0.5\n{POSITIONS[2].diagram()}")
    assert str(gallery(iter(["1212121"]))).startswith("Coral wins\n")


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        (["44"], TypeError, "a list of positions"),
        ([["4", "4x9"]], ValueError, r"positions\[1\]"),
        ([["4"], "a"], TypeError, "captions must be a list"),
        ([["4"], ["a", "b"]], ValueError, "for each position: 1, not 2"),
        ([{"a": "4"}, ["b"]], TypeError, "not both"),
    ],
)
def test_bad_arguments_for_a_gallery(arguments, error, cause):
    with pytest.raises(error, match=cause):
        gallery(*arguments)


@pytest.mark.parametrize(
    ("start", "moves"), [(POSITIONS[1], "R71"), (Position("classic"), "443"), (POSITIONS[3], "")]
)
def test_a_gif_rests_on_each_position_of_the_main_line(start, moves, tmp_path):
    game = Game(moves, start)
    if moves:
        game.root.play(2)
    first, *frames = frames_of(game, tmp_path, pause=1)
    rests = [first, *(frame for frame in frames if frame[1] >= 1000)]
    assert [board.rows() for board, _ in rests] == [
        each.rows() for each in History.of(start, moves).positions
    ]
    assert rests[-1] == [first, *frames][-1]
    assert rests[-1][1] == 3000


def test_a_disc_speeds_up_and_bounces(tmp_path):
    def lowest_coral(board):
        return max(y for y in range(-760, 50) if is_near(board.at(4, 1, 0, y), CELLS["C"]))

    depths = [lowest_coral(board) for board, _ in frames_of(Game("4"), tmp_path, size=400)[1:]]
    steps = [after - before for before, after in pairwise(depths)]
    assert depths[0] < -650
    assert 0 < steps[0] < steps[3] < max(steps)
    assert min(steps) < 0 < depths[-1]


@pytest.mark.parametrize(("way", "side"), [("L", -1), ("R", 1)])
def test_the_board_turns_a_quarter_before_the_discs_fall(way, side, tmp_path):
    def bearing(board):
        """Of the one disc, clockwise from straight below the middle."""
        pixels = {at: board.at(4, 4, *at) for at in product(range(-360, 361, 10), repeat=2)}
        reddish = [at for at, (red, _, blue) in pixels.items() if red > blue + 100]
        x, y = map(sum, zip(*reddish, strict=True))
        return math.degrees(math.atan2(-x, y))

    game = Game(way, Position.from_moves("4"))
    boards = [board for board, _ in frames_of(game, tmp_path, size=200)]
    angles = [side * bearing(board) for board in boards]
    peak = angles.index(max(angles))
    assert angles[peak] == pytest.approx(90, abs=2)
    assert sum(10 < angle < 80 for angle in angles[:peak]) >= 4
    assert all(after > before - 1 for before, after in pairwise(angles[:peak]))
    halfway = min(range(peak), key=lambda index: abs(angles[index] - 45))
    assert is_near(boards[0].at(1, 7, -45, -45), FRAME)
    assert is_near(boards[halfway].at(1, 7, -45, -45), CELLS["."])  # the frame turns too
    assert boards[-1].rows() == game.position.rows()


def test_a_won_gif_ends_on_the_line_and_yields_for_each_frame(tmp_path):
    history = History.of(Position.from_moves("121212"), "1")
    frames = frames_of(Game("1", history.start), tmp_path, size=800)
    assert is_near(frames[-1][0].at(1, 2, -47, 50), WHITE)
    assert len([*gif_of(history, 32)]) == len(frames)


def test_a_long_gif_is_small(tmp_path):
    Game(LONG_GAME).to_gif(tmp_path / "long.gif")
    assert (tmp_path / "long.gif").stat().st_size < 600_000
    assert (ROOT / "docs/pictures/tilt.gif").stat().st_size < 300_000


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({}, OSError, "No space"),
        ({"size": 1201}, ValueError, "size must be from 32 to 1200"),
        ({"pause": "1"}, TypeError, "pause must be a number"),
        ({"pause": math.nan}, ValueError, "pause must be from 0 to 60"),
    ],
)
def test_a_failed_gif_leaves_the_old_file(options, error, cause, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "game.gif").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(error, match=cause):
        Game("4").to_gif(path, **options)
    assert (path.read_text(), [*tmp_path.iterdir()]) == ("old", [path])


@pytest.mark.parametrize("is_missing", [True, False])
def test_without_a_recent_pillow_the_error_names_the_extra(is_missing, tmp_path, monkeypatch):
    monkeypatch.setattr(PIL, "__version__", "9.5.0")
    monkeypatch.setitem(sys.modules, "PIL", None if is_missing else PIL)
    for make in Position().to_png, lambda: Game("4").to_gif(tmp_path / "game.gif"):
        with pytest.raises(ImportError, match=r"extra `pictures`.*pip install pillow"):
            make()
    assert not [*tmp_path.iterdir()]


def test_an_svg_does_not_load_pillow():
    code = "import sys, tiltfour_widget as t; t.Position().to_svg(); print('PIL' in sys.modules)"
    assert run_python(code) == "False"


def test_a_gallery_shows_the_end_of_a_game():
    assert repr(gallery([Game("44")])) == repr(gallery(["44"]))
