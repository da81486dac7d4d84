"""The `companion` command. Each subcommand is the function of its name in the module of its name."""

import os
from importlib import import_module

import click

from companion.errors import BadInputError
from hardware.errors import DeviceError
from vision.errors import UnreadableError

COMMANDS = ("demo", "serve", "teach", "read", "replay", "pair", "doctor")


class Commands(click.Group):
    """Imports a subcommand only when it is called: Flask alone takes seconds to load on a Pi."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"companion.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (BadInputError, DeviceError, UnreadableError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands)
@click.version_option(package_name="table-companion")
def companion() -> None:
    """A camera referee for Savannah Café and Café International."""


def main() -> None:
    # Our matrices and pictures are small: worker threads would only spin, on cores that the page needs.
    # The libraries read these as they load.
    for threads in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(threads, "1")
    companion()
