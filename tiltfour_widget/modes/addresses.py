"""A screen's address on a site: what follows the #. The page's side is `js/src/site/places.ts`."""

from urllib.parse import parse_qsl, quote

from ..rules.game import Game


def written(first: str, **more: object) -> str:
    """`first` is written already. Parts that are None or False are left out."""
    given = {name: each for name, each in more.items() if each is not None and each is not False}
    parts = (f"{name}={quote(str(each), errors='replace')}" for name, each in given.items())
    return "&".join([first, *parts])


def of_game(game: Game) -> str:
    """As in a link to share."""
    from ..notation.link_writer import game_link  # which loads the readers

    return game_link("", game).address.removeprefix("#")


def parts_in(link: str) -> dict[str, str]:
    return dict(parse_qsl(link.partition("#")[2], keep_blank_values=True))
