"""`companion pair`: the address and the code with which a tablet joins."""

from pathlib import Path

import click
import segno

from companion.cli.hotspot import show_hotspot
from companion.cli.settings import data_option, port_option
from companion.storage.pairing import Pairing, invitation
from hardware.network import urls


@click.command()
@data_option
@port_option
@click.option("--reset", is_flag=True, help="Unpair every device, and change the code.")
def pair(data: Path, port: int, reset: bool) -> None:
    """Show the address, the code and a QR code for pairing a tablet."""
    pairing = Pairing(data)
    if reset:
        pairing.unpair_all()
        click.echo("Every device is unpaired.")
    if addresses := urls(port):
        segno.make_qr(invitation(addresses[0], pairing.code)).terminal(compact=True, border=2)
        click.echo(f"Scan this with the tablet's camera, or open {' or '.join(addresses)}")
    else:
        click.echo("This machine is on no network. Connect it to the Wi-Fi, then run this again for its address.")
    click.echo(f"The pairing code is {pairing.code}")
    show_hotspot(port)
