"""Our profiles and units, read by the real nmcli and systemd-analyze. Both work offline, and change nothing."""

import shutil
import subprocess
from pathlib import Path

import pytest

from hardware.wifi import exchange
from hardware.wifi.network_manager import install_hotspot
from hardware.wifi.profiles import HOTSPOT_UUID, Network, Security
from tests.wifi.stand_in import parsed

INSTALL = Path(__file__).parents[2] / "install"


def run(program, *arguments, text=None):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed.")
    done = subprocess.run([program, *arguments], input=text, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def as_nmcli_reads(profile):
    return parsed(run("nmcli", "--offline", "connection", "modify", "connection.zone", "", text=profile))


def test_nmcli_reads_the_hotspot_as_wpa2_with_a_password_that_outlasts_an_upgrade(pi):
    first = exchange.hotspot()
    install_hotspot()
    name, password, profile = as_nmcli_reads((pi.folder / "table-companion-hotspot.nmconnection").read_text())
    assert (name, password) == (first.name, first.password)
    assert (profile["wifi"]["mode"], profile["connection"]["autoconnect"]) == ("ap", "false")
    assert (profile["wifi-security"]["key-mgmt"], profile["wifi-security"]["proto"]) == ("wpa-psk", "rsn;")
    assert (profile["ipv4"]["method"], profile["ipv4"]["address1"]) == ("shared", "10.42.0.1/24")


@pytest.mark.parametrize(
    "network",
    [
        Network(name=' -a;b: "$(x)\\ Zoë ', password=" #it's=`$HOME`;\\s[é]", hidden=True),
        Network(name="1;2;3;", password="pw", security=Security.WPA3),
        Network(name="Café", security=Security.OPEN),
    ],
)
def test_nmcli_reads_any_name_and_password_as_they_were_typed(network):
    assert as_nmcli_reads(network.profile(HOTSPOT_UUID))[:2] == (network.name, network.password)


def test_systemd_accepts_the_units(tmp_path):
    for unit in INSTALL.glob("table-companion*"):
        text = unit.read_text()
        for installed in ("/usr/local/bin/companion", "/opt/table-companion/current/bin/python"):
            text = text.replace(f"ExecStart={installed} ", "ExecStart=/bin/true ")
        (tmp_path / unit.name).write_text(text)
    units = sorted(tmp_path.iterdir())
    assert len(units) == 4
    run("systemd-analyze", "verify", *units)
