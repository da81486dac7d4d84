import time


def eventually(condition, seconds=10):
    """Whether another thread makes `condition` true."""
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    return bool(condition())
