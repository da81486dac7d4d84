"""What this machine is called on the home network. Nothing here sends a packet."""

import socket
from ipaddress import ip_address
from pathlib import Path

import ifaddr

AVAHI = Path("/run/avahi-daemon/socket")


def machine_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def local_name() -> str | None:
    """The `.local` name, if it is being announced. Unlike an address, it stays the same when the router restarts."""
    return f"{machine_name()}.local" if AVAHI.exists() else None


def addresses() -> list[str]:
    """The IPv4 addresses that a tablet might reach."""
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [str(address) for address in found if not address.is_loopback and not address.is_link_local]


def urls(port: int) -> list[str]:
    """The best first. Older Android tablets know no `.local` names, so the addresses always follow."""
    return [url(host, port) for host in (local_name(), *addresses()) if host]


def url(host: str, port: int, scheme: str = "http") -> str:
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" if (scheme, port) in (("http", 80), ("https", 443)) else f"{scheme}://{host}:{port}"
