"""The lights, buzzer and buttons on the Pi's pins.

GPIO --[330 ohm]--|>|-- GND     a light
GPIO --[ button ]------ GND     a button; the Pi supplies the pull-up
"""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import Any, Self

from hardware.errors import Fault
from hardware.signals import BEAT_SECONDS, LIGHT, SOUND, Status

BOUNCE_SECONDS = 0.03
"""lgpio reports only a level that lasts this long, so much more would swallow a quick tap."""
HOLD_SECONDS = 3.0
"""For the power button: longer than an elbow rests on it."""
BOARD_MODEL = Path("/proc/device-tree/model")
GPIO_CHIPS = Path("/sys/bus/gpio/devices")
PI_5_HEADER_DRIVER = "pinctrl-rp1"

Action = Callable[[], object]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wiring:
    """GPIO (BCM) numbers. What is not fitted is left out."""

    players: Mapping[str, int] = field(default_factory=dict)
    status: int | None = None
    buzzer: int | None = None
    buttons: Mapping[str, int] = field(default_factory=dict)
    """Any of `confirm`, `undo` and `power`. A tap on `power` lets a tablet pair; holding it switches off."""
    brightness: float = 1.0


class Panel:
    """Never raises: what fails stays dark, `fault` says why, and the game goes on.

    The callbacks run on gpiozero's threads. Without a `pin_factory` it takes the one that `GPIOZERO_PIN_FACTORY`
    names, or lgpio on a Pi; on any other machine it does nothing.
    """

    def __init__(
        self,
        wiring: Wiring,
        *,
        pin_factory: Any = None,
        on_confirm: Action = lambda: None,
        on_undo: Action = lambda: None,
        on_pair: Action = lambda: None,
        on_shutdown: Action = lambda: None,
    ) -> None:
        self.fault: str | None = None
        self._brightness = wiring.brightness
        self._lock = threading.Lock()
        self._shown: Status | None = None
        self._lit: tuple[str | None, bool] | None = None
        self._players: dict[str, Any] = {}
        self._status: Any = None
        self._buzzer: Any = None
        self._devices: list[Any] = []  # Also keeps the buttons alive: gpiozero closes what nobody refers to.
        if pin_factory is not None or has_pins():
            with self._surviving():
                self._factory = pin_factory or _default_factory()
                self._connect_outputs(wiring)
                taps = {"confirm": on_confirm, "undo": on_undo, "power": on_pair}
                self._connect_buttons(wiring.buttons, taps, holds={"power": on_shutdown})

    def show(self, turn: str | None, status: Status) -> None:
        """Light the player `turn` alone. Showing the same again disturbs no pattern and repeats no sound."""
        with self._lock, self._surviving():
            if (lit := (turn, status is Status.NEEDS_A_HAND)) != self._lit:
                self._lit = lit
                self._light_up(*lit)
            if status != self._shown:
                self._shown = status
                self._signal(status)

    def close(self) -> None:
        with self._lock:
            self._players, self._status, self._buzzer = {}, None, None
            while self._devices:
                with self._surviving():
                    self._devices.pop().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _light_up(self, turn: str | None, beckoning: bool) -> None:
        for player, light in self._players.items():
            light.source = None
            light.value = self._level(light, player == turn)
            if beckoning and player == turn:
                light.source_delay = BEAT_SECONDS
                light.source = cycle([self._level(light, level) for level in LIGHT[Status.NEEDS_A_HAND]])

    def _signal(self, status: Status) -> None:
        if self._status is not None:
            levels = [self._level(self._status, level) for level in LIGHT[status]]
            self._status.source = None
            self._status.value = levels[0]
            if len(levels) > 1:
                self._status.source = cycle(levels)
        if self._buzzer is not None:
            self._buzzer.source = SOUND.get(status, (0,))

    def _level(self, light: Any, level: float) -> float:
        dimmable = hasattr(light, "frequency")
        return level * self._brightness if dimmable else round(level)

    def _connect_outputs(self, wiring: Wiring) -> None:
        from gpiozero import Buzzer

        for player, pin in wiring.players.items():
            with self._surviving():
                self._players[player] = self._light(pin)
        if wiring.status is not None:
            with self._surviving():
                self._status = self._light(wiring.status)
                self._status.source_delay = BEAT_SECONDS
        if wiring.buzzer is not None:
            with self._surviving():
                self._buzzer = self._device(Buzzer, wiring.buzzer)
                self._buzzer.source_delay = BEAT_SECONDS

    def _connect_buttons(
        self, pins: Mapping[str, int], taps: Mapping[str, Action], holds: Mapping[str, Action]
    ) -> None:
        from gpiozero import Button

        for name, pin in pins.items():
            with self._surviving():
                button = self._device(Button, pin, bounce_time=BOUNCE_SECONDS, hold_time=HOLD_SECONDS)
                button.when_pressed = _logging_errors(taps[name])
                if name in holds:
                    button.when_held = _logging_errors(holds[name])

    def _light(self, pin: int) -> Any:
        from gpiozero import LED, PWMLED, PinPWMUnsupported

        try:
            return self._device(PWMLED, pin)
        except PinPWMUnsupported:
            return self._device(LED, pin)

    def _device(self, kind: Callable[..., Any], pin: int, **options: float) -> Any:
        self._devices.append(kind(pin, pin_factory=self._factory, **options))
        return self._devices[-1]

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # noqa: BLE001  lgpio's errors are outside gpiozero's hierarchy.
            if self.fault is None:
                busy = "busy" in str(error) or "already in use" in str(error)
                self.fault = f"{Fault.PIN_BUSY if busy else Fault.NO_PINS} ({error})"
                log.warning("%s", self.fault)


def has_pins() -> bool:
    return "GPIOZERO_PIN_FACTORY" in os.environ or (
        BOARD_MODEL.is_file() and b"Raspberry Pi" in BOARD_MODEL.read_bytes()
    )


def _default_factory() -> Any:
    from gpiozero import Device

    # Left to choose, gpiozero hides lgpio's error and falls through to back ends that cannot work on a Pi 5.
    if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") == "lgpio":
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=_header_chip())
    Device.ensure_pin_factory()
    return Device.pin_factory


def _header_chip() -> int:
    """A Pi 5's number changes with the kernel, and gpiozero tries only 0 and 4. On earlier Pis it is 0."""
    for chip in GPIO_CHIPS.glob("gpiochip*"):
        if (chip.resolve().parent / "driver").resolve().name == PI_5_HEADER_DRIVER:
            return int(chip.name.removeprefix("gpiochip"))
    return 0


def _logging_errors(action: Action) -> Callable[[], None]:
    """An error would end the one thread that serves every button."""

    def act() -> None:
        try:
            action()
        except Exception:
            log.exception("A button's action failed.")

    return act
