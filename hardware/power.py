"""The Pi's power: whether the supply holds, and a safe shutdown from a service that has no right to one."""

import os
from pathlib import Path

from hardware.errors import DeviceError, Fault

REQUEST = "COMPANION_SWITCH_OFF_FILE"
"""Names a file that systemd watches (install/table-companion-off.path). Only the installed service has it."""
MONITORS = Path("/sys/class/hwmon")


def supply_is_weak() -> bool | None:
    """Whether the Pi's firmware has just seen the voltage drop. None on any other machine."""
    for name in MONITORS.glob("*/name"):
        if name.read_text().strip() == "rpi_volt":
            return name.with_name("in0_lcrit_alarm").read_text().strip() == "1"
    return None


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
