import pytest

from hardware.wifi.helper import Helper
from hardware.wifi.network_manager import NetworkManager, install_hotspot
from tests.wifi.stand_in import World


class Pi(World):
    def boot(self):
        self.reboot()
        self.restart_helper()

    def restart_helper(self):
        self.helper = Helper(NetworkManager(self.run))

    def wait(self, seconds):
        """Gives each network that the radio was on meanwhile."""
        until, seen = self.now + seconds, []
        while self.now < until:
            self.helper.step()
            self.sleep(1)
            seen.append(self.on)
        return set(seen)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """An installed Pi, under a root of its own, not yet switched on."""
    pi = Pi(root := tmp_path / "root")
    for folder in ("run/table-companion", "run/table-companion-network"):
        (root / folder).mkdir(parents=True)
    monkeypatch.setattr("hardware.wifi.exchange.ROOT", root)
    for module in ("hardware.wifi.exchange", "hardware.wifi.helper", "companion.cli.hotspot"):
        monkeypatch.setattr(f"{module}.time", pi)
    install_hotspot()
    return pi
