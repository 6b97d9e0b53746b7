"""Playing `evaluate`'s games in processes that last for one run, so that none holds an agent's old code.

A worker writes each turn to a journal, from which a game that it took down with it is scored.
"""

import pickle
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgames._extras import require
from nbgames.agents.baseline import Agent
from nbgames.agents.running.playing import Numbered, Question, name_games, play_through
from nbgames.agents.running.referee import Match, MatchResult, Referee, TimedTurn
from nbgames.running import Reply, reply_inline
from nbgames.running.portable import PURPOSE, packed, unpacked
from nbgames.running.process import CrashError, Overrun, Worker, run_under_alarm, summary

LOADING = 60  # seconds that a timed agent may take to load, if its moves may not take longer


def play_in_workers(
    matches: Numbered, agents: Mapping[str, bytes], count: int
) -> Generator[tuple[int, MatchResult | str], None, None]:
    """The games as they end, or why the worker could not load their agent. `agents` has each label's, packed."""
    threads = max(1, require("joblib", PURPOSE).cpu_count() // count)
    waiting, busy = iter(matches), dict[Future[MatchResult | str], tuple[int, Match, _GameWorker]]()
    with TemporaryDirectory(prefix="nbgames-", ignore_cleanup_errors=True) as folder:
        files = {label: Path(folder, f"{number}.agent") for number, label in enumerate(agents)}
        for label, file in files.items():
            file.write_bytes(agents[label])
        workers = [_GameWorker(Path(folder, str(number)), threads) for number in range(count)]
        idle = workers.copy()
        try:
            while True:
                while idle and (numbered := next(waiting, None)):
                    worker, match = idle.pop(), numbered[1]
                    busy[worker.start(match, files[match.label])] = (*numbered, worker)
                if not busy:
                    return
                for future in wait(busy, 0.2, FIRST_COMPLETED).done:
                    number, match, worker = busy[future]
                    yield number, worker.result(future, match)
                    idle.append(busy.pop(future)[2])
        except KeyboardInterrupt as interrupt:
            name_games(interrupt, [match for _, match, _ in busy.values()])
            raise
        finally:
            for worker in workers:
                worker.process.close()


class _GameWorker:
    def __init__(self, files: Path, threads: int) -> None:
        self.process, self._journal = Worker(files.with_suffix(".alarm"), threads), files.with_suffix(".journal")

    def start(self, match: Match, agent: Path) -> Future[MatchResult | str]:
        self._journal.unlink(missing_ok=True)  # the worker makes it once the agent is loaded
        return self.process.start(partial(_play, packed(match._replace(agent=print)), agent, LOADING, self._journal))

    def result(self, future: Future[MatchResult | str], match: Match) -> MatchResult | str:
        try:
            return self.process.result(future)
        except (Overrun, CrashError) as error:
            loss = error
        referee = Referee(match)
        referee.follow(self._turns())
        if isinstance(loss, CrashError):
            referee.fail(RuntimeError(f"the agent's {loss}"))
            return referee.result()
        where = f", and was in {loss.place}" if loss.place else ""
        if self._journal.exists():
            referee.spend(0, match.terms.move_timeout or 0)
            referee.fail(referee.too_slow(where))
        else:
            referee.fail(TimeoutError(f"the agent took too long to load{where}"))
        return referee.result()

    def _turns(self) -> Iterator[TimedTurn]:
        with suppress(FileNotFoundError, EOFError, pickle.UnpicklingError), self._journal.open("rb") as file:
            while True:
                yield pickle.load(file)


# In the worker


def _play(rest: bytes, agent: Path, loading: float, journal_path: Path) -> MatchResult | str:
    try:
        match: Match = unpacked(rest)
        limit = match.terms.move_timeout
        match = match._replace(agent=run_under_alarm(partial(_load_agent, agent), limit and max(limit, loading)))
    except BaseException as error:
        return summary(error)
    with journal_path.open("wb", buffering=0) as journal:
        return play_through(Referee(match, lambda turn: journal.write(pickle.dumps(turn))), partial(_ask, limit))


def _ask(limit: float | None, question: Question) -> Reply:
    return run_under_alarm(partial(reply_inline, question, hears_interrupts=False), limit)


@lru_cache(maxsize=1)  # it keeps what it has loaded or learned from game to game, as it would in the notebook
def _load_agent(file: Path) -> Agent:
    agent: Agent = unpacked(file.read_bytes())
    return agent
