"""Taps and drags on a touch screen."""


def tap_when_loaded(target):
    """After a link, a button shows before the script that answers it has run."""
    target.wait_for()
    target.page.wait_for_load_state()
    target.tap()


def drag_finger(page, *path, meanwhile=lambda: None):
    """Playwright's own finger can only tap."""
    screen = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(path):
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    meanwhile()
    # A finger that lifts at speed is a fling, and Chromium spends the next tap on stopping it.
    page.wait_for_timeout(200)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()
