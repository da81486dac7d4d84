"""The program behind table-companion-network.service. The installer runs it once with `--install`."""

import logging
import time

import click

from hardware.watchdog import Pulse, watchdog
from hardware.wifi.helper import Helper
from hardware.wifi.network_manager import NetworkManager, install_hotspot

STEP_SECONDS = 1
LONGEST_STEP_SECONDS = 600
"""Joining, failing and going back, with every command running into its timeout."""


@click.command()
@click.option("--install", is_flag=True, help="Write the hotspot's password and profile, and exit.")
def network_helper(install: bool) -> None:
    """Open the hotspot when there is no network, and join one or set the date when the service asks. Needs root."""
    if install:
        install_hotspot()
        return
    logging.basicConfig(format="%(message)s")
    helper, pulse = Helper(NetworkManager()), Pulse()
    with watchdog(lambda: not pulse.is_overdue):
        while True:
            pulse.expect_within(LONGEST_STEP_SECONDS)
            helper.step()
            time.sleep(STEP_SECONDS)


if __name__ == "__main__":
    network_helper()
