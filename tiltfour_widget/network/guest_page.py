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
    before = path.read_bytes() if path.exists() else GUEST_MARK
    if SITE_MARK in before:
        raise ValueError(f"{path} is a whole site, which is a guest page too, and is left as it is")
    if GUEST_MARK not in before:
        raise ValueError(f"{path} is not a guest page, and is left as it is: name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(read_page())
    return path
