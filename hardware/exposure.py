"""Lets a Pi camera find its exposure, white balance and focus, then holds them until the light really changes.

Left automatic, they would shift with every sleeve in the picture, and the whole table would seem to change.
"""

from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hardware.camera import FRAMES_A_SECOND, Frame

Controls = dict[str, Any]

STEADY_RATIO = 1.03
"""The automatics have settled when a second's readings agree this well."""
SETTLE_SECONDS = 6.0
"""Under a flickering lamp they never agree, so they are locked after this long all the same."""
APPLY_SECONDS = 1.0
"""A new setting takes some frames to reach the picture."""
NEW_LIGHT_RATIO = 1.3
"""Of grey levels: nearly twice or half the light."""
NEW_LIGHT_SHARE = 0.7
"""Of the picture. A lamp changes all of it; an arm, a shadow or a box lid changes less."""
NEW_LIGHT_SECONDS = 2.0
"""Longer than somebody takes to walk past the lamp."""

# Values of libcamera's enumerations.
FLICKER_MANUAL, FOCUS_MANUAL, FOCUS_CONTINUOUS, FOCUS_SCANNING = 1, 0, 2, 1


class Exposure:
    def __init__(self, mains_hz: int, offered: Mapping[str, tuple[Any, Any, Any]]) -> None:
        """`offered` is the camera's controls, each with its least, greatest and default value."""
        self._flicker = 1e6 / (2 * mains_hz)  # In microseconds. A lamp peaks twice in each cycle.
        self._offered = offered
        self._readings: deque[tuple[float, ...]] = deque(maxlen=FRAMES_A_SECOND)
        self._locked = False
        self._since: float | None = None
        self._usual: NDArray[np.float32] | None = None
        self._usual_at = 0.0

    def automatic(self) -> Controls:
        self._locked, self._since, self._usual = False, None, None
        self._readings.clear()
        return self._supported(
            ExposureTime=0,  # Zero hands it back to the automatics.
            AnalogueGain=0,
            AeFlickerMode=FLICKER_MANUAL,
            AeFlickerPeriod=round(self._flicker),
            AwbEnable=True,
            AfMode=FOCUS_CONTINUOUS,
        )

    def adjust(self, frame: Frame, metadata: Mapping[str, Any]) -> Controls:
        """The controls to set after this frame: mostly none."""
        if self._since is None:
            self._since = frame.t
        waited = frame.t - self._since
        if self._locked:
            return self.automatic() if waited >= APPLY_SECONDS and self._light_has_changed(frame) else {}
        if self._has_settled(metadata) or waited >= SETTLE_SECONDS:
            self._locked, self._since = True, frame.t
            return self._lock(metadata)
        return {}

    def _has_settled(self, metadata: Mapping[str, Any]) -> bool:
        self._readings.append((metadata["ExposureTime"] * metadata["AnalogueGain"], *metadata.get("ColourGains", ())))
        if len(self._readings) < FRAMES_A_SECOND or metadata.get("AfState") == FOCUS_SCANNING:
            return False
        return bool(np.all(_ratio(np.max(self._readings, axis=0), np.min(self._readings, axis=0)) < STEADY_RATIO))

    def _lock(self, metadata: Mapping[str, Any]) -> Controls:
        """A fixed exposure ends the camera's own care for flicker, so it must last a whole number of flickers."""
        least_gain, most_gain, _ = self._offered["AnalogueGain"]
        exposure = metadata["ExposureTime"]
        light = exposure * metadata["AnalogueGain"] * metadata.get("DigitalGain", 1)
        without_glare = int(STEADY_RATIO * light / least_gain / self._flicker)
        # Light too bright for even one flicker is daylight, which has none.
        if flickers := min(max(round(exposure / self._flicker), 1), without_glare):
            exposure = flickers * self._flicker
        return self._supported(
            ExposureTime=round(exposure),
            AnalogueGain=min(max(light / exposure, least_gain), most_gain),
            AwbEnable=False,
            ColourGains=metadata.get("ColourGains"),
            AfMode=FOCUS_MANUAL,
            LensPosition=metadata.get("LensPosition"),
        )

    def _light_has_changed(self, frame: Frame) -> bool:
        # A few hundred samples do. The offset keeps the noise of a black picture from counting as a change.
        samples = frame.picture[::64, ::64].astype(np.float32) + 10
        if self._usual is None:
            self._usual = samples
        if np.mean(_ratio(samples, self._usual).max(axis=2) > NEW_LIGHT_RATIO) < NEW_LIGHT_SHARE:
            self._usual_at = frame.t
        return frame.t - self._usual_at >= NEW_LIGHT_SECONDS

    def _supported(self, **controls: Any) -> Controls:
        """picamera2 raises on a control that the camera lacks, and only Module 3 can focus."""
        return {name: value for name, value in controls.items() if name in self._offered and value is not None}


def _ratio(one: ArrayLike, other: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.maximum(one, other) / np.minimum(one, other))
