"""What each device chooses for itself in the menu.

The server sets the cookies, since Safari drops one that a script has set after a week.
"""

from collections.abc import Mapping

from flask import Blueprint, Response, request

from web.access.guard import COOKIE_SECONDS, public
from web.language import LANGUAGES

routes = Blueprint("preferences", __name__)

CHOICES: Mapping[str, tuple[str, ...]] = {
    "language": ("", *LANGUAGES),
    "theme": ("auto", "light", "dark"),
    "turn": ("0", "90", "180", "270"),
}
"""The first of each holds until another is chosen. `turn` is the board's on the screen, in degrees clockwise."""


@routes.app_template_global()
def preference(name: str) -> str:
    chosen = request.cookies.get(name, "")
    return chosen if chosen in CHOICES[name] else CHOICES[name][0]


@routes.get("/preferences")
@public
def choose() -> Response:
    """A GET, since a scoreboard that is not paired may send nothing else. It changes nothing on the table."""
    response = Response(status=204)
    for name, choices in CHOICES.items():
        if (chosen := request.args.get(name)) and chosen in choices:
            response.set_cookie(name, chosen, max_age=COOKIE_SECONDS, samesite="Lax")
    return response
