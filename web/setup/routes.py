"""Adds the set-up pages to the application."""

from pathlib import Path

from flask import Flask

from companion.teaching.desk import Desk
from web.setup import editions, looking, new_game, steps, teaching, zones


def offer_setup(app: Flask, data: Path) -> None:
    app.extensions["desk"] = Desk(data / "teaching")
    for module in (steps, teaching, looking, editions, new_game, zones):
        app.register_blueprint(module.routes)
