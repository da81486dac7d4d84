"""The errors of devices. Each message names the likely cause and the remedy."""


class DeviceError(Exception):
    """A device cannot be used."""


class CameraError(DeviceError):
    """No picture can be had."""
