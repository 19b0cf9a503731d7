"""A contest as web pages that need no server: the tables, each player, and each game's replay."""

import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..render.embedding import packed, viewer
from ..render.replay import replay_script
from ..render.wording import counted
from ..rules.game import Game
from ..rules.terms import Reason
from ..support.files import PAGE, SiteFolder
from ..support.paths import without_paths
from ..support.printing import printable, whole_lines, without_terminal_codes
from ..support.rows import TextTable
from ..support.spreadsheets import csv_file, spaced
from .games import GameRecord, Played
from .ratings import Crosstable, Standing
from .remarks import Flag, forfeits, has_enough_openings

_MARK = '<meta name="application-name" content="tiltfour-results">'
# A page that is opened from a file has no origin for 'self' to match.
_POLICY = (
    "default-src 'none'; script-src 'self' file:; style-src 'self' file: 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; form-action 'none'"
)
_PAGE = f"""\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{_MARK}
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{title}} - Tilt Four</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{{up}}results.css">
</head>
<body>
{{body}}
</body>
</html>
"""
_DOWNLOADS = ("standings.csv", "games.csv", "games.t4")
_WHY = {
    Reason.FOUR: "four in a row",
    Reason.BOTH_FOUR: "a tilt made four for both, so the tilter won",
    Reason.OPPONENT_FOUR: "a tilt made four for the other side",
    Reason.FULL_BOARD: "the board is full",
}
_HEADINGS = {
    "score_low": "Score from",
    "score_high": "to",
    "elo_low": "Elo from",
    "elo_high": "to",
}


class Contest(NamedTuple):
    players: Sequence[str]  # the best first
    played: Sequence[Played]
    seed: int
    headline: TextTable
    standings: Sequence[Standing]
    notes: Sequence[str]
    flags: Sequence[Flag]
    crosstable: Crosstable
    times: TextTable
    openings: TextTable
    output: Mapping[str, str]
    load_traces: Mapping[str, str]


def results_folder(folder: Path) -> SiteFolder:
    """Raises `ValueError` if it holds some other site."""
    site = SiteFolder(folder, _MARK.encode(), "a contest's results")
    site.check_free(["results.css", "replay.js", *_DOWNLOADS, "players/1.html", "games/0.html"])
    return site


def write_site(folder: Path, contest: Contest) -> Path:
    site = results_folder(folder)
    with site.draft() as draft:
        for subfolder in "players", "games":
            (draft / subfolder).mkdir()
        for name, text in _Pages(contest).files():
            (draft / name).write_text(printable(text), encoding="utf-8")
        for name, data in _marks(contest).items():
            (draft / name).write_bytes(data)
        site.move_in(draft, kept=set())
    return folder / PAGE


def _marks(contest: Contest) -> dict[str, bytes]:
    def public(row: Iterable[object]) -> list[object]:
        return [_public(each) if isinstance(each, str) else each for each in row]

    def flags(name: str) -> str:
        return "; ".join(each.brief() for each in contest.flags if each.player == name)

    unsure = [] if has_enough_openings(contest.played) else Standing._fields
    blanks: dict[str, Any] = {name: None for name in unsure if name.endswith(("_low", "_high"))}
    rows = (row._replace(**blanks) for row in contest.standings)
    standings = ([row.rank, *row[:-1], flags(row.player)] for row in rows)
    games = (
        [*each.as_record(index)[:-2], spaced(each.opening), spaced(each.moves), _forfeit(each)]
        for index, each in enumerate(contest.played)
    )
    return {
        "standings.csv": csv_file(["rank", *Standing._fields[:-1], "flag"], map(public, standings)),
        "games.csv": csv_file([*GameRecord._fields, "forfeit"], map(public, games)),
    }


class _Pages:
    """Files are named by number, as a player's name may hold anything."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._numbers = {name: number for number, name in enumerate(contest.players, 1)}

    def files(self) -> Iterator[tuple[str, str]]:
        yield PAGE, self._front()
        yield "results.css", Path(__file__).with_name("results.css").read_text(encoding="utf-8")
        yield "replay.js", viewer("game-page")[1]
        yield (
            "games.t4",
            "\n\n".join(str(_public_game(each)) for each in self._contest.played) + "\n",
        )
        for name, number in self._numbers.items():
            yield f"players/{number}.html", self._player(name)
        for index, played in enumerate(self._contest.played):
            yield f"games/{index}.html", self._game(index, played)

    def _front(self) -> str:
        contest = self._contest
        counts = counted(len(self._numbers), "player"), counted(len(contest.played), "game")
        openings = counted(len(contest.openings.rows), "opening")
        downloads = ", ".join(_link(name, name) for name in _DOWNLOADS)
        shown = contest.crosstable.shown()
        crosstable = self._cells(shown)
        for name, cells in zip(contest.crosstable, crosstable, strict=True):
            cells[2:-1] = [self._points(name, rival) for rival in contest.crosstable]
        parts = [
            f"<h1>Results</h1><p>{', '.join(counts)}, seed {contest.seed}. A name or a cell of the "
            f"crosstable leads to its games. Download {downloads}.</p>",
            _notes(contest.notes),
            "<h2>Standings</h2>",
            _table(contest.headline.heading, self._cells(contest.headline)),
            "<h2>Crosstable</h2><p>Each row's points against the player with each number.</p>",
            f'<div class="crosstable">{_table(shown.heading, crosstable)}</div>',
            "<h2>Time per move</h2>",
            _table(contest.times.heading, self._cells(contest.times)),
            f"<h2>Openings</h2><details><summary>{openings}</summary>",
            _table(contest.openings.heading, self._cells(contest.openings)),
            "</details>",
        ]
        return _PAGE.format(title="Results", up="", body=f"<main>{''.join(parts)}</main>")

    def _cells(self, table: TextTable) -> list[list[str]]:
        return [
            [
                self._name(text) if column in ("player", "opponent") else _html(text)
                for column, text in zip(table.heading, row, strict=True)
            ]
            for row in table.rows
        ]

    def _points(self, name: str, rival: str) -> str:
        table = self._contest.crosstable
        if rival not in table[name]:
            return ""
        own, theirs = table[name][rival], table[rival][name]
        kind = "ahead" if own > theirs else "behind" if own < theirs else "level"
        return (
            f'<a href="players/{self._numbers[name]}.html#against-{self._numbers[rival]}" '
            f'class="{kind}" title="{_html(name)} against {_html(rival)}">{own:g}</a>'
        )

    def _name(self, name: str, up: str = "", against: str | None = None) -> str:
        anchor = "" if against is None else f"#against-{self._numbers[against]}"
        return _link(f"{up}players/{self._numbers[name]}.html{anchor}", name)

    def _player(self, name: str) -> str:
        contest = self._contest
        rows: dict[str, list[list[str]]] = {rival: [] for rival in self._numbers}
        for index, each in enumerate(contest.played):
            if name in (each.coral, each.gold):
                side, rival = ("Coral", each.gold) if name == each.coral else ("Gold", each.coral)
                result = {name: "won", None: "drew"}.get(each.winner, "lost")
                replay = _link(f"../games/{index}.html", f"Game {index}")
                why = (
                    f"{each.loser} forfeited. {each.fault}"
                    if each.fault
                    else _WHY[Reason(each.reason)]
                )
                figures = side, f"{result}: {why}"
                rows[rival].append([replay, *map(_html, figures)])
        parts = [
            f"<h1>{_html(name)}</h1>",
            _standing(next(row for row in contest.standings if row.player == name)),
            _notes(each.detail for each in contest.flags if each.player == name),
            _notes(forfeits(name, [a for a in contest.played if name in (a.coral, a.gold)])),
            _text(whole_lines(contest.load_traces.get(name, ""))),
        ]
        if output := contest.output.get(name):
            parts += [f"<details><summary>What it printed</summary>{_text(output)}</details>"]
        heading = ["replay", "side", "result"]
        for rival, games in rows.items():
            if games:
                anchor = f"against-{self._numbers[rival]}"
                parts += [f'<h2 id="{anchor}">Against {self._name(rival, "../")}</h2>']
                parts += [f'<div class="games">{_table(heading, games)}</div>']
        body = f"<nav>{_link(f'../{PAGE}', 'Results')}</nav><main>{''.join(parts)}</main>"
        return _PAGE.format(title=_html(name), up="../", body=body)

    def _game(self, index: int, played: Played) -> str:
        game, (tag, _) = _public_game(played), viewer("game-page")
        tags = {"Game": str(index), **game.tags, "Opening": played.opening or "none"}
        script = replay_script(game.root, tags)
        links = [
            _link(f"../{PAGE}", "Results"),
            self._name(played.coral, "../", against=played.gold),
            self._name(played.gold, "../", against=played.coral),
        ]
        body = (
            f'<nav>{"".join(links)}</nav><main data-t4-page><h1 class="unseen">Game {index}</h1>'
            f'<{tag} data-script="{packed(script)}">{played.moves}</{tag}>'
            f'{_text(whole_lines(played.trace))}</main><script src="../replay.js"></script>'
        )
        return _PAGE.format(title=_html(script.title), up="../", body=body)


def _public(text: str) -> str:
    """Every text of a player's passes through here, as the site may be published."""
    return without_paths(without_terminal_codes(text))


def _html(text: str) -> str:
    return html.escape(_public(text))


def _public_game(played: Played) -> Game:
    game = played.as_game()
    game.tags = {name: _public(text) for name, text in game.tags.items()}
    return game


def _standing(row: Standing) -> str:
    counts = f"{row.wins} won, {row.draws} drawn, {row.losses} lost"
    return "" if row.score is None else f"<p>Rank {row.rank}, score {row.score:.3f}: {counts}.</p>"


def _forfeit(played: Played) -> str:
    return played.fault and f"{played.loser}: {played.fault}"


def _link(address: str, text: str) -> str:
    return f'<a href="{address}">{_html(text)}</a>'


def _notes(sentences: Iterable[str]) -> str:
    return "".join(f'<p class="note">{_html(each)}</p>' for each in sentences)


def _text(text: str) -> str:
    return text and f"<pre>{_html(text)}</pre>"


def _row(cells: Sequence[str], has_flag: bool) -> str:
    """A flag takes the room of the empty figures before it, as it says why they are empty."""
    *others, last = cells
    while has_flag and others[-1] in ("", "0"):
        others.pop()
    span = len(cells) - len(others)
    end = f'<td colspan="{span}">' if span > 1 else "<td>"
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in others)}{end}{last}</td></tr>"


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The rows are HTML already."""
    names = [_HEADINGS.get(each, each.replace("_", " ").capitalize()) for each in heading]
    head = "".join(f'<th scope="col">{_html(name)}</th>' for name in names)
    body = "".join(_row(cells, heading[-1] == "flag") for cells in rows)
    return f'<div class="table"><table><thead><tr>{head}</tr></thead>{body}</table></div>'
