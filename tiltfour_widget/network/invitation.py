"""Invite links. `js/src/online/invitation.ts` reads them too.

Everything is in the fragment, which a browser does not send to the page's server.
"""

import re
import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from ..notation.forms import links
from .ice import IceServer
from .services import Services

# The one file that a friend without Python needs to open a link.
GUEST_PAGE = Path(__file__).parent.parent / "static" / "guest.html"

_NOTEBOOK_ONLY = "tiltfour:join"  # stands for the page where none is hosted
_LONGEST_LINK = 5000  # the join field takes 6,000, with the words around the link
_LONGEST_QR_CODE = 2900
_LINK = re.compile(rf"(?:https?://|{_NOTEBOOK_ONLY})[^\s<>\"]*#[^\s<>\"]+", re.I)
_CHANGED = "the link is cut short or changed: ask your friend for it again"
_TOKEN = re.compile(r"[0-9a-f]{32}")
_ENDING = re.compile(r"([#&]secret=[0-9a-f]{32})[^0-9A-Za-z&].*")


def new_token() -> str:
    """128 random bits."""
    return secrets.token_hex(16)


def without_ending(link: str) -> str:
    """A link ends with its secret. Chat programs may add the punctuation that followed it."""
    return _ENDING.sub(r"\1", link)


@dataclass(frozen=True, repr=False)
class Invitation:
    link: str

    @classmethod
    def on_this_network(cls, url: str, secret: str) -> "Invitation":
        return cls(f"{url}#secret={secret}")

    @classmethod
    def through(cls, services: Services, secret: str) -> "Invitation":
        # The broker learns the host's name, so that is not the secret.
        parts = {"broker": services.broker, **_ice_parts(services.ice_servers)}
        # A token goes last, as chat programs leave a link's closing punctuation out.
        parts |= {"host": new_token(), "secret": secret}
        fragment = urlencode(parts, safe=":/,", quote_via=quote)
        link = f"{services.page or _NOTEBOOK_ONLY}#{fragment}"
        if len(link) > _LONGEST_LINK:
            raise ValueError(
                f"the link would have over {_LONGEST_LINK:,} characters: name fewer ICE servers"
            )
        return cls(link)

    @classmethod
    def find_in(cls, text: str) -> "Invitation":
        """The link in what someone pasted, which may be a whole chat message."""
        found = _LINK.search(text[: 2 * _LONGEST_LINK])
        if not found or links.is_recognised(found[0].partition("#")[2]):
            raise ValueError("that is not an invite link: paste all of it, with the part after #")
        return cls._checked(found[0])

    @classmethod
    def at_a_site(cls, address: str) -> "Invitation":
        parts = dict(parse_qsl(address.partition("#")[2][:_LONGEST_LINK]))
        if len(address) > 2 * _LONGEST_LINK or "broker" not in parts:
            raise ValueError(_CHANGED)
        return cls._checked(address)

    @classmethod
    def _checked(cls, link: str) -> "Invitation":
        link = without_ending(link)
        page, _, fragment = link.partition("#")
        parts = dict(parse_qsl(fragment))
        names = ("secret", "host") if "broker" in parts else ("secret",)
        if not all(_TOKEN.fullmatch(parts.get(name, "")) for name in names):
            raise ValueError(_CHANGED)
        if "broker" in parts:
            try:
                Services(parts["broker"], parts.get("ice", "")).hosts()
            except ValueError:
                raise ValueError(_CHANGED) from None
        elif not _has_host(page):
            raise ValueError("the link names no machine: ask your friend for it again")
        return cls(link)

    def qr_code(self) -> str | None:
        """A data URI with one pixel a module, unless the link is for notebooks or too long."""
        if self.link.startswith(_NOTEBOOK_ONLY) or len(self.link) > _LONGEST_QR_CODE:
            return None
        import segno

        return str(segno.make_qr(self.link).png_data_uri(scale=1))


def _ice_parts(servers: list[IceServer]) -> dict[str, str]:
    """Published guest pages end a user name at its first colon, and fail on one with an @.

    So such names are percent-encoded, and `escaped` lists their places for the pages that know it.
    """
    places = [place for place, each in enumerate(servers) if re.search("[:@]", each.user)]
    written = (
        replace(each, user=quote(each.user, safe="")) if place in places else each
        for place, each in enumerate(servers)
    )
    parts = {"ice": ",".join(map(str, written))}
    return parts | {"escaped": ",".join(map(str, places))} if places else parts


def _has_host(page: str) -> bool:
    try:
        return bool(urlsplit(page).hostname) and urlsplit(page).port != 0
    except ValueError:
        return False
