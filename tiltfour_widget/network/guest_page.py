"""The one file that a friend without Python needs."""

from pathlib import Path

_PAGE = Path(__file__).parent.parent / "static" / "guest.html"
GUEST_MARK = b'<meta name="application-name" content="tiltfour-guest">'
SITE_MARK = b'<meta name="generator" content="tiltfour-site">'  # a site has both


def read_page() -> bytes:
    return _PAGE.read_bytes()


def write_page(folder: Path) -> Path:
    """Write `index.html`, over nothing but an earlier guest page."""
    path = folder / "index.html"
    if path.exists() and GUEST_MARK not in path.read_bytes():
        raise ValueError(f"{path} is not a guest page, and is left as it is: name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(read_page())
    return path
