import socket
import threading

import pytest

from hardware.watchdog import watchdog


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "40000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("notify")
        listener.settimeout(10)
        yield listener


def test_a_healthy_service_says_that_it_is_ready_and_keeps_reporting(systemd):
    with watchdog(lambda: True):
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]


def test_a_stuck_service_falls_silent_so_that_it_is_restarted(systemd):
    asked = threading.Semaphore(0)
    with watchdog(lambda: bool(asked.release())):
        assert all(asked.acquire(timeout=10) for _ in range(3))
    assert [systemd.recv(99) for _ in range(2)] == [b"READY=1", b"STOPPING=1"]


def test_a_notice_that_cannot_be_sent_stops_no_game(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    with watchdog(lambda: True):
        assert "READY=1" in caplog.text
