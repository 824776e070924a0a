"""Puts each figure and table under the question that it answers."""

from typing import NamedTuple

from .drawing import Drawing
from .table import Table

_GLANCE, _SPEED = "At a glance", "How fast?"
# By the beginnings of their names. All else is about speed.
_QUESTIONS = {
    _GLANCE: ("ranking", "bars-", "exploration"),
    _SPEED: (),
    "How much work?": ("expansions", "expanded-"),
    "How much memory?": ("memory",),
    "How does it grow?": ("time-against-size", "growth", "all-sizes"),
    "How does it scale?": ("speedup", "strong-scaling", "weak-scaling", "overhead", "phases", "losses"),
    "How good are the paths?": ("quality-", "path-quality"),
    "What were the mazes?": ("structure", "solvable"),
}


class Section(NamedTuple):
    title: str
    drawings: list[Drawing]
    tables: list[Table]


def _question(name: str) -> str:
    return next((title for title, beginnings in _QUESTIONS.items() if name.startswith(beginnings)), _SPEED)


def sections(drawings: list[Drawing], tables: list[Table]) -> list[Section]:
    made = (
        Section(
            title,
            [drawing for drawing in drawings if _question(drawing.name) == title],
            [table for table in tables if _question(table.name) == title and table.name != "failures"],
        )
        for title in _QUESTIONS
    )
    return [section for section in made if section.drawings or section.tables]
