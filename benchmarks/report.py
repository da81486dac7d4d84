"""The benchmark's figures, as tables with a row for each film and one for all."""

from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import TypeVar

from rich import box
from rich.table import Table

from benchmarks.measure import Marked, Measured

Films = Sequence[Measured]
M = TypeVar("M", bound=Marked)


def _total(films: Sequence[Marked], figure: str) -> int:
    return sum(getattr(film.marks, figure) for film in films)


def _delay(films: Sequence[Marked], pick: Callable[[list[float]], float]) -> str:
    delays = sorted(delay for film in films for delay in film.marks.delays)
    return f"{pick(delays):.1f}" if delays else "-"


def _cpu(films: Films) -> float:
    return sum(film.replay.cpu for film in films)


def _decoding(films: Films) -> float:
    return sum(film.decoding.cpu for film in films)


ACCURACY: Mapping[str, Callable[[Sequence[Marked]], object]] = {
    "right": lambda films: f"{_total(films, 'right')}/{_total(films, 'moves')}",
    "silent wrong": lambda films: _total(films, "silent_wrong"),
    "questions": lambda films: _total(films, "questions"),
    "fouls caught": lambda films: f"{_total(films, 'caught')}/{_total(films, 'fouls')}",
    "false fouls": lambda films: _total(films, "false_fouls"),
    "piles": lambda films: f"{_total(films, 'piles')}/{len(films)}",
    "result": lambda films: f"{_total(films, 'result')}/{len(films)}",
    "delay s": lambda films: _delay(films, median),
    "p95 s": lambda films: _delay(films, lambda delays: delays[len(delays) * 95 // 100]),
}
COST: Mapping[str, Callable[[Films], object]] = {
    "footage s": lambda films: round(sum(film.seconds for film in films)),
    "CPU s": lambda films: f"{_cpu(films):.1f}",
    "decoding s": lambda films: f"{_decoding(films):.1f}",
    "over decoding": lambda films: f"{_cpu(films) / _decoding(films):.1f}",
    "CPU share": lambda films: f"{_cpu(films) / sum(film.seconds for film in films):.3f}",
    "peak MB": lambda films: round(max(film.replay.peak_mb for film in films)),
    "decoding MB": lambda films: round(max(film.decoding.peak_mb for film in films)),
    "teach s": lambda films: f"{max(film.teaching.cpu for film in films):.1f}",
}


def table(title: str, columns: Mapping[str, Callable[[Sequence[M]], object]], films: Sequence[M]) -> Table:
    figures = Table("film", title=title, box=box.SIMPLE, show_footer=True)
    figures.columns[0].footer = "all"
    for heading, figure in columns.items():
        figures.add_column(heading, str(figure(films)), justify="right")
    for film in films:
        figures.add_row(film.name, *(str(figure([film])) for figure in columns.values()))
    return figures
