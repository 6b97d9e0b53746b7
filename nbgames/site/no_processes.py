"""Installed in a site as `_multiprocessing`, which Pyodide lacks, and without which Gymnasium cannot be imported."""

flags: dict[str, int] = {}


class SemLock:
    SEM_VALUE_MAX = 2**31 - 1

    def __init__(self, *arguments: object) -> None:
        raise OSError("Python in a browser cannot start processes")


def sem_unlink(name: str) -> None:
    """There is never a semaphore to remove."""
