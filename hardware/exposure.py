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
BURNT_LEVEL = 250
"""Of 255. A pixel can get little lighter than this, so `NEW_LIGHT_RATIO` would miss more light on a pale table."""
NEWLY_BURNT_SHARE = 0.2
"""Of the picture: a pale board, laid where the exposure was found for a dark cloth."""
MOST_BURNT_SHARE = 0.6
"""Of the picture. The automatics never leave this much, however bright a patch of sun is."""
FREE_SECONDS = 2.0
"""For which `release` keeps everything automatic. The aim page asks again before they are over."""

# Values of libcamera's enumerations.
FLICKER_MANUAL, FOCUS_MANUAL, FOCUS_CONTINUOUS, FOCUSED = 1, 0, 2, 2


class ExposureLock:
    def __init__(self, mains_hz: int, offered: Mapping[str, tuple[Any, Any, Any]]) -> None:
        """`offered` is the camera's controls, each with its least, greatest and default value."""
        self._flicker = 1e6 / (2 * mains_hz)  # In microseconds. A lamp peaks twice in each cycle.
        self._offered = offered
        self._readings: deque[tuple[float, ...]] = deque(maxlen=FRAMES_A_SECOND)
        self._locked = self._lens_locked = False
        self._focused_frames = 0
        self._since: float | None = None
        self._free_until = 0.0
        self._usual: NDArray[np.float32] | None = None
        self._usual_at = 0.0

    def automatic(self) -> Controls:
        self._locked = self._lens_locked = False
        self._since, self._usual, self._focused_frames = None, None, 0
        self._readings.clear()
        return self._supported(
            ExposureTime=0,  # Zero hands it back to the automatics.
            AnalogueGain=0,
            AeFlickerMode=FLICKER_MANUAL,
            AeFlickerPeriod=round(self._flicker),
            AwbEnable=True,
            AfMode=FOCUS_CONTINUOUS,
        )

    def release(self, now: float) -> Controls:
        """The controls that start the settling over, because the table or the camera has been moved."""
        self._free_until, self._since = now + FREE_SECONDS, None
        return self.automatic() if self._locked or self._lens_locked else {}

    def adjust(self, frame: Frame, metadata: Mapping[str, Any]) -> Controls:
        """The controls to set after this frame: mostly none."""
        if frame.t < self._free_until:
            return {}
        if self._since is None:
            self._since = frame.t
        waited, controls = frame.t - self._since, {}
        if self._locked:
            if waited >= APPLY_SECONDS and self._light_has_changed(frame):
                return self.automatic()
        elif self._has_settled(metadata) or waited >= SETTLE_SECONDS:
            self._locked, self._since, controls = True, frame.t, self._lock(metadata)
        return controls | self._lock_lens(metadata)

    def _has_settled(self, metadata: Mapping[str, Any]) -> bool:
        self._readings.append((metadata["ExposureTime"] * metadata["AnalogueGain"], *metadata.get("ColourGains", ())))
        if len(self._readings) < FRAMES_A_SECOND:
            return False
        return bool(np.all(_ratio(np.max(self._readings, axis=0), np.min(self._readings, axis=0)) < STEADY_RATIO))

    def _lock_lens(self, metadata: Mapping[str, Any]) -> Controls:
        """Only after a second in focus, however long that takes: a bare table gives the lens nothing to find."""
        self._focused_frames = self._focused_frames + 1 if metadata.get("AfState") == FOCUSED else 0
        if self._lens_locked or self._focused_frames < FRAMES_A_SECOND:
            return {}
        self._lens_locked = True
        return self._supported(AfMode=FOCUS_MANUAL, LensPosition=metadata.get("LensPosition"))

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
        )

    def _light_has_changed(self, frame: Frame) -> bool:
        samples = frame.picture[::64, ::64].astype(np.float32)  # A few hundred do.
        if self._usual is None:
            self._usual, self._usual_at = samples, frame.t
        # The offset keeps the noise of a black picture from counting as a change.
        changed = np.mean(_ratio(samples + 10, self._usual + 10).max(axis=2) > NEW_LIGHT_RATIO)
        most_burnt = min(_burnt_share(self._usual) + NEWLY_BURNT_SHARE, MOST_BURNT_SHARE)
        if changed < NEW_LIGHT_SHARE and _burnt_share(samples) < most_burnt:
            self._usual_at = frame.t
        return frame.t - self._usual_at >= NEW_LIGHT_SECONDS

    def _supported(self, **controls: Any) -> Controls:
        """picamera2 raises on a control that the camera lacks, and only Module 3 can focus."""
        return {name: value for name, value in controls.items() if name in self._offered and value is not None}


def _ratio(one: ArrayLike, other: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.maximum(one, other) / np.minimum(one, other))


def _burnt_share(samples: NDArray[np.float32]) -> float:
    return float(np.mean(samples.min(axis=2) >= BURNT_LEVEL))
