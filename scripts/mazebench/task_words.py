"""How tables, figures and reports speak of each task."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TaskWords:
    finds: str  # empty if it goes without saying
    length: str = "Shortest path"
    last_step: str = "path recovery"
    check: str = "path was checked step by step"


_WORDS = {
    "path": TaskWords(""),
    "nearest": TaskWords("the nearest of several goals"),
    "field": TaskWords(
        "the distance to every cell", "Greatest distance", "writing the field", "field was checked cell by cell"
    ),
}


def words_for(task: str) -> TaskWords:
    """A task that is not listed, such as one of a later release, gets words that hold for any."""
    neutral = TaskWords(f"the answer to the task {task}", "Length", "writing the answer", "answer was checked")
    return _WORDS.get(task, neutral)
