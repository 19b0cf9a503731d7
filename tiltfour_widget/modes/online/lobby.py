"""The way by which the friend is to come, and whether its link can work."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from ...network.addresses import LOOPBACK, Address, is_behind_wsl_nat, is_loopback, own_addresses
from ...network.invitation import Invitation
from ...network.room import Room
from ...network.services import SITE_SETTING, Services
from ...support.host import IN_BROWSER
from ..context import Context
from .protocol import (
    Invite,
    LobbyCommand,
    Route,
    SetAddress,
    SetRoute,
    SetServices,
    ShowLink,
    TriedLink,
    Trouble,
)

if TYPE_CHECKING:
    from ...network.server import Listing

_LONGEST_TYPED = 10_000  # over every limit, so that what is cut here is refused
_NO_ADDRESS = (
    "This machine is on no network, so there is no link to give. Connect it and press Use, or "
    f"enter {LOOPBACK} to play in another browser on this machine."
)
_NO_SERVER = (
    "Here the game runs inside the browser, which cannot start a server on your network. Choose "
    "Across the internet: that reaches a friend nearby too."
)
_UNREACHABLE = (
    "This browser cannot reach the kernel at that address, so a friend probably cannot either. "
    "Try another, or play across the internet."
)
_HTTPS = (
    "A notebook served over https cannot check this address. The link works only if your friend "
    "can reach the kernel's machine; from hosted Jupyter, play across the internet."
)
_WSL = (
    "The kernel runs in WSL behind NAT, so only this computer can open a link to it. Play across "
    "the internet, or put networkingMode=mirrored under [wsl2] in .wslconfig in your Windows user "
    "folder and run 'wsl --shutdown'."
)
_BLOCKED = (
    "Someone opened the link, but your networks let no connection through. Try with both of you "
    "on one network, or change the services to add a working TURN server and send the new link."
)
_NO_QR_CODE = " The link is too long for a QR code."
_TROUBLES = {
    "page": "There is no guest page at that address. 'tiltfour guest-page' writes one to publish.",
    "unread": "That host does not let a notebook check its page. Open the address to see it.",
    "webrtc": "This browser has WebRTC turned off, so it cannot play across the internet.",
}


class Lobby:
    """A link is handed out only once the host's own browser has got through by it."""

    def __init__(self, room: Room, context: Context, is_https: bool) -> None:
        self._room = room
        self._context, self._progress = context, context.store.progress
        self._site = context.site  # which is then the guest page
        self._can_listen = not (IN_BROWSER or self._site)
        self._is_https = is_https
        self._addresses = own_addresses() if self._can_listen else []
        self._address = os.environ.get("TILTFOUR_ADDRESS") or next(iter(self._addresses), "")
        self._use(Services.configured(self._progress.settings))
        self._listing: Listing | None = None
        self._trouble: Trouble = None  # what the browser met
        self._is_blocked = False  # what a guest met
        self.has_link = False
        self.attempt = 0  # rises when the browser should try anew
        self._route: Route = "network" if self._can_listen and not is_https else "internet"
        self._begin(self._listen if self._route == "network" else self._check_services)

    def handle(self, command: LobbyCommand) -> None:
        match command:
            case SetRoute(route):
                self._route = route
                self._begin(self._listen if route == "network" else self._check_services)
            case SetAddress(address):
                self._route, self._address = "network", address.strip()[:300]
                self._begin(self._listen)
            case SetServices(broker, ice, page, connect):
                typed = (text.strip()[:_LONGEST_TYPED] for text in (broker, ice, page))
                self._use(Services(*typed))
                self._route = "internet"
                self._begin(self._connect if connect else self._check_services)
            case ShowLink():
                self.has_link |= self._can_overrule()

    def report(self, tried: TriedLink) -> None:
        """How the browser's own attempt went."""
        if not self.invitation or tried.link != self.invitation.link:
            return
        trouble, page = tried.trouble, self._services.page
        is_known = page == self._context.site_for_links().address
        if (trouble == "unread" and is_known) or (trouble == "page" and self._site):
            trouble = None
        if tried.is_site is not None and tried.is_site != is_known and not self._site:
            self._progress.change_setting(SITE_SETTING, page if tried.is_site else "")
        if trouble == "blocked":
            self._is_blocked = not self._listing  # on one network the guest falls back
        else:
            self.has_link |= trouble is None
            self._trouble = trouble

    def close(self) -> None:
        if self._listing:
            self._listing.close()
            self._listing = None

    def view(self, with_qr_code: bool) -> Invite:
        shown = self.invitation if self.has_link else None
        has_form = self._route == "internet" and not shown
        return Invite(
            route=self._route,
            link=shown.link if shown else None,
            qr_code=self._qr_code if shown and with_qr_code else None,
            note=self._note(),
            is_trouble=bool(
                self._problem
                or (self._trouble and not shown)
                or self._has_lost_broker
                or self._is_blocked
                or self._is_inside_wsl
            ),
            can_overrule=self._can_overrule() and not shown,
            address=self._address,
            addresses=[*self._addresses, LOOPBACK] if self._can_listen else [],
            services=self._services if has_form else None,
        )

    def _use(self, services: Services) -> None:
        self._services = replace(services, page=self._site or services.page)

    def _begin(self, invite: Callable[[], Invitation | None]) -> None:
        self.close()
        self.invitation: Invitation | None = None
        self._problem = ""
        self._trouble = None
        self._is_blocked = self._is_inside_wsl = self.has_link = False
        self.attempt += 1
        try:
            self.invitation = invite()
        except ValueError as error:
            text = str(error)
            self._problem = f"{text[0].upper()}{text[1:].rstrip('.')}."
        self._qr_code = self.invitation.qr_code() if self.invitation else None

    def _listen(self) -> Invitation:
        if not self._can_listen:
            raise ValueError(_NO_SERVER)
        from ...network.server import Listing  # which loads tornado

        self._addresses = own_addresses()
        self._address = self._address or next(iter(self._addresses), "")
        if not self._address:
            raise ValueError(_NO_ADDRESS)
        address = Address.parse(self._address)
        try:
            self._listing = Listing(address, self._room)
        except OSError as error:
            raise ValueError(f"cannot listen at {self._address}: {error.strerror}") from None
        # Any other address may be one that Windows forwards.
        self._is_inside_wsl = address.host in self._addresses and is_behind_wsl_nat()
        return Invitation.on_this_network(self._listing.url, self._room.secret)

    def _check_services(self) -> None:
        replace(self._services, page="").hosts()
        if self._is_https and self._services.is_broker_plain:
            raise ValueError("a page served over https can only use a wss:// broker")
        self._services.hosts()

    def _connect(self) -> Invitation:
        self._check_services()
        invitation = Invitation.through(self._services, self._room.secret)
        for name, value in self._services.to_save().items():
            self._progress.change_setting(name, value)
        return invitation

    def _can_overrule(self) -> bool:
        # A friend may reach what this browser cannot, but nobody gets past a dead broker.
        return self._trouble in ("page", "unread") or bool(self._trouble and self._listing)

    @property
    def _has_lost_broker(self) -> bool:
        return self.has_link and self._trouble == "broker" and not self._listing

    def _note(self) -> str:
        if self._problem:
            return self._problem
        if not self.invitation:
            named = replace(self._services, page="") if self._site else self._services
            *others, last = named.hosts()
            hosts = f"{', '.join(others)} and {last}" if others else last
            return (
                f"To find each other, your browser and your friend's will contact {hosts}, which "
                "will see your IP addresses."
            )
        if self._is_inside_wsl:
            return _WSL
        broker = "service that connects you" if self._site else "broker"
        if self._has_lost_broker:
            return f"The {broker} has stopped answering. The link works again once it is back."
        if self.has_link and self._is_blocked:
            return _BLOCKED
        if self.has_link:
            is_long = self._route == "internet" and self._services.page and not self._qr_code
            return self._who_can_come() + (_NO_QR_CODE if is_long else "")
        if not self._trouble:
            return "Checking the link…"
        if self._listing:
            return _HTTPS if self._is_https else _UNREACHABLE
        if self._trouble == "broker":
            advice = "Are you online?" if self._site else "Check its address."
            return f"The {broker} does not answer, so there is no link yet. {advice}"
        return _TROUBLES[self._trouble]

    def _who_can_come(self) -> str:
        if self._listing:
            if is_loopback(Address.parse(self._address).host):
                return "This link opens only on the kernel's own machine."
            return (
                "Send this link to a friend on the same network. Nothing outside it is contacted."
            )
        if any(map(is_loopback, self._services.hosts())):
            return "This link opens only on this machine, as it names a service that runs here."
        if not self._services.page:
            return (
                "Your friend must paste this link into vs Friend in their own notebook. For a "
                "plain browser, a guest page is missing: 'tiltfour guest-page' writes one."
            )
        if self._site:
            reach = "" if self._services.ice_servers else " on the same network"
            return f"Send this link to a friend{reach}, then come back here. Keep this page open."
        if not self._services.ice_servers:
            return "With no ICE server, this link works only where the browsers reach each other."
        return "Send this link to your friend, and keep this notebook open."
