"""STUN and TURN servers, as a person writes them."""

import re
from dataclasses import dataclass

_SERVER = re.compile(
    r"(?P<scheme>stuns?|turns?):(?:(?P<login>.+)@)?"
    r"(?P<place>(?P<host>[A-Za-z0-9.-]+|\[[0-9a-fA-F:]+\])"
    r"(:(?P<port>[0-9]{1,5}))?(?P<transport>\?transport=(udp|tcp))?)"
)
# A user name ends at the first colon, unless it is in quotes or is a temporary one, as coturn's.
# That holds a Unix time or has a SHA-1 for its password, and ends at the last colon.
_TEMPORARY = r"(.+:)?[0-9]{10}(:.+)?|.+(?=:[A-Za-z0-9+/]{27}=$)"
_LOGIN = re.compile(rf'(?P<user>"[^"]+"|{_TEMPORARY}|[^":]+):(?P<password>.+)')


@dataclass(frozen=True, repr=False)
class IceServer:
    scheme: str
    host: str
    place: str  # the host, with any port and transport
    user: str = ""
    password: str = ""

    def __str__(self) -> str:
        login = self.user and f"{self.user}:{self.password}@"
        return f"{self.scheme}:{login}{self.place}"


def read_ice_servers(text: str) -> list[IceServer]:
    """A refusal quotes nothing, as any part may be a password."""
    servers = []
    for number, written in enumerate(text.replace(",", " ").split(), 1):
        if not (server := _read_server(written)):
            raise ValueError(
                f"ICE server {number} is not written like stun:HOST:PORT or "
                'turn:USER:PASSWORD@HOST:PORT. Put a user name with a colon in "quotes"'
            )
        servers.append(server)
    return servers


def _read_server(text: str) -> IceServer | None:
    found = _SERVER.fullmatch(text)
    if not (found and text.isascii() and 0 < int(found["port"] or 1) <= 65_535):
        return None
    scheme, host, place = found.group("scheme", "host", "place")
    if scheme.startswith("stun"):
        return None if found["login"] or found["transport"] else IceServer(scheme, host, place)
    login = _LOGIN.fullmatch(found["login"] or "")
    return login and IceServer(scheme, host, place, login["user"].strip('"'), login["password"])
