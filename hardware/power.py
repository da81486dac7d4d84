"""Switches the Pi off safely, from a service that has no right to."""

import os
from pathlib import Path

from hardware.errors import DeviceError, Fault

REQUEST = "COMPANION_SWITCH_OFF_FILE"
"""Names a file that systemd watches (install/table-companion-off.path). Only the installed service has it."""


def can_switch_off() -> bool:
    return bool(os.environ.get(REQUEST))


def switch_off() -> None:
    """Ask for a shutdown, in which systemd stops the service like any other."""
    if not can_switch_off():
        raise DeviceError(Fault.NO_SWITCH_OFF)
    try:
        Path(os.environ[REQUEST]).touch()
    except OSError as error:
        raise DeviceError(Fault.NO_SWITCH_OFF) from error
