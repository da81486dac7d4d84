"""The errors of devices. Each message names the likely cause and the remedy."""

from enum import StrEnum


class DeviceError(Exception):
    """A device cannot be used."""


class CameraError(DeviceError):
    """No picture can be had."""


class Fault(StrEnum):
    """What the page says about a live device. The sentences have no gaps, so each is its own key in a translation."""

    NO_LIBRARY = "The Pi camera's software is missing. On a Raspberry Pi, run the installer again."
    NUMPY_CLASH = "The Pi camera's software does not fit the numpy that is installed. Run the installer again."
    NO_CAMERA = "No camera was found. Switch the Pi off and check both ends of the camera's ribbon cable."
    BUSY = "Another program is using the camera. Close it, or restart the Pi."
    NO_START = "The camera would not start. Check its ribbon cable, and update the Pi's system."
    STALLED = "The camera has stopped sending pictures. Check its cable and the Pi's power supply."
    NO_WEBCAM = "No USB camera was found. Plug it in, or try another socket."
    WEBCAM_REFUSED = "The USB camera would not open. Close any other program that uses it, or plug it in again."
    UNPLUGGED = "The USB camera was unplugged. Plug it in again."
    NONE_AT_ALL = "No camera was found. Plug in a USB camera, check the ribbon cable, or use a phone: see Devices."
    NO_PHONE = "No phone is sending pictures. Unlock it and open its camera page, or scan the code under Devices."
    NO_PINS = "The lights and buttons do not work. Update the Pi's system, then restart it."
    PIN_BUSY = "Another program is using a pin of the lights or buttons. Close it, or choose another pin."
    NO_SWITCH_OFF = "This machine cannot be switched off from here. Shut it down in its usual way."
