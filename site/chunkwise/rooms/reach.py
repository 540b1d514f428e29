"""The addresses at which other devices can reach this server. They are read from the system, and nothing is sent."""

from __future__ import annotations

from ipaddress import IPv4Address, ip_address

from fastapi import WebSocket


def origins_for_others(socket: WebSocket) -> list[str] | None:
    """None if the page's own address will do. Else the likeliest first, or none if only this machine can connect."""
    if not _is_local(socket.url.hostname or ""):
        return None
    is_public = getattr(socket.app.state, "listens_on", None) == "0.0.0.0"
    # Anyone can write "localhost" in a request, so the machine's addresses go only to a browser that is on it.
    if not (is_public and socket.client and _is_local(socket.client.host)):
        return []
    return [f"http://{address}:{socket.scope['server'][1]}" for address in _own_addresses()]


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _own_addresses() -> list[IPv4Address]:
    import ifaddr

    found = {IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4}
    # Wi-Fi is most often 192.168.x.x or 10.x.x.x. Containers and virtual machines tend to take 172.x.x.x.
    order = {192: 0, 10: 1, 172: 3}
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (order.get(address.packed[0], 2), address))
