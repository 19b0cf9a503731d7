"""STUN and TURN servers, as a person writes them."""

import re
from dataclasses import dataclass

_SERVER = re.compile(
    r"(?P<scheme>stuns?|turns?):(?:(?P<login>.+)@)?"
    r"(?P<place>(?P<host>[A-Za-z0-9.-]+|\[[0-9a-fA-F:]+\])"
    r"(:(?P<port>[0-9]{1,5}))?(?P<transport>\?transport=(udp|tcp))?)"
)
# Both parts of a login may hold colons. The first pattern that fits says where they meet.
_LOGINS = (
    re.compile(r"([^:]+):([^:]+)"),
    re.compile(r'"([^"]+)":(.+)'),
    # A temporary login, as coturn's: it starts with its Unix time, or ends with a SHA-1 in base64.
    re.compile(r"(1[5-9][0-9]{8}:.+):([^:]+)"),
    re.compile(r"(.+):([A-Za-z0-9+/]{27}=)"),
    re.compile(r"([^:]+):(.+)"),
)


@dataclass(frozen=True, repr=False)
class IceServer:
    scheme: str
    host: str
    place: str  # the host, with any port and transport
    user: str = ""
    password: str = ""
    is_user_guessed: bool = False

    @classmethod
    def parse(cls, text: str) -> "IceServer":
        found = _SERVER.fullmatch(text)
        if found and text.isascii() and 0 < int(found["port"] or 1) <= 65_535:
            scheme, host, place, login = found.group("scheme", "host", "place", "login")
            if scheme.startswith("stun"):
                if not login and not found["transport"]:
                    return cls(scheme, host, place)
            elif parts := next(filter(None, (it.fullmatch(login or "") for it in _LOGINS)), None):
                is_guessed = login.count(":") > 1 and parts.start(1) == 0
                return cls(scheme, host, place, parts[1], parts[2], is_guessed)
        shown = text if len(text) <= 60 else f"{text[:20]}…{text[-39:]}"
        raise ValueError(
            f"{shown!r} is not written like stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT"
        )

    def __str__(self) -> str:
        login = self.user and f"{self.user}:{self.password}@"
        return f"{self.scheme}:{login}{self.place}"
