"""Playing games in processes that last for one run, so that none holds an agent's old code."""

from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from nbgames._extras import require
from nbgames.agents.handins.entry import AgentFile
from nbgames.agents.outcomes import Fault
from nbgames.agents.running import blame, in_worker
from nbgames.agents.running.fixtures import Fixture, GameResult, Player
from nbgames.agents.running.in_worker import Finished, Job, Refusal
from nbgames.agents.running.journal import Stage, read_stage, read_turns
from nbgames.agents.running.playing import Numbered, name_games
from nbgames.agents.running.referee import Referee, TimedTurn
from nbgames.running.frames import innermost_of_user
from nbgames.running.portable import PURPOSE, packed
from nbgames.running.process import CrashError, Overrun, Worker, summary, wait_for_workers

LOADING = 60  # seconds that a timed agent may take to load, if its moves may not take longer
KEPT_GAMES = 64
BATCH = 24  # games for one call of a worker, which takes as long as a few quick moves

_STRAY_THREAD = "the agent left a thread running, which held up or ended the process in another's turn"

T = TypeVar("T")
_Steps = Generator[Future[Any], None, T]  # yields each call for a worker's process, and goes on once that has ended
_Ending = GameResult | Refusal


class Parcels(NamedTuple):
    """By label, the packed agents; and the game's classes, which all copies of those share."""

    agents: Mapping[str, bytes]
    classes: Sequence[type] = ()


def play_in_workers(
    fixtures: Numbered, parcels: Parcels, jobs: int
) -> Generator[tuple[int, GameResult | Refusal], None, None]:
    """The games as they end, or why a worker could not unpack them."""
    threads = max(1, require("joblib", PURPOSE).cpu_count() // jobs)
    waiting, busy = deque(fixtures), dict[Future[Any], tuple[_GameWorker, _Steps[dict[int, _Ending]]]]()
    with TemporaryDirectory(prefix="nbgames-", ignore_cleanup_errors=True) as folder:
        run = _Run(Path(folder), parcels)
        workers = [_GameWorker(run, Path(folder, str(number)), threads) for number in range(jobs)]
        idle = workers.copy()
        try:
            while waiting or busy:
                while idle and waiting:
                    steps = (worker := idle.pop()).play(_next_batch(waiting, jobs))
                    busy[next(steps)] = worker, steps
                for future in wait_for_workers({future: worker.process for future, (worker, _) in busy.items()}):
                    worker, steps = busy[future]
                    try:
                        busy[next(steps)] = worker, steps
                    except StopIteration as end:
                        waiting.extendleft(each for each in reversed(worker.batch) if each[0] not in end.value)
                        idle.append(worker)
                        yield from end.value.items()
                    del busy[future]
        except KeyboardInterrupt as interrupt:
            name_games(interrupt, [worker.playing for worker, _ in busy.values()])
            raise
        finally:
            for worker in workers:
                worker.process.close()


def _next_batch(waiting: deque[tuple[int, Fixture]], jobs: int) -> list[tuple[int, Fixture]]:
    """A crash loses the earlier games of its batch. They can be played again only if their agents keep no state."""
    size = min(BATCH, len(waiting) // (2 * jobs)) if waiting[0][1].terms.apart else 1
    return [waiting.popleft() for _ in range(max(1, size))]


class _Run:
    """What all workers of a run share. An agent that has failed to load is `absent`, and is not tried again."""

    def __init__(self, folder: Path, parcels: Parcels) -> None:
        self._classes = parcels.classes
        self._files = {label: folder / f"{number}.agent" for number, label in enumerate(parcels.agents)}
        for label, file in self._files.items():
            file.write_bytes(parcels.agents[label])
        self._games: dict[int, bytes] = {}
        self.absent: dict[str, Fault] = {}

    def job(self, fixture: Fixture, journal: Path) -> Job:
        if (game := self._games.get(id(fixture.game))) is None:
            game = packed((fixture.game, self._classes))
            if len(self._games) < KEPT_GAMES:
                self._games[id(fixture.game)] = game
        loading = fixture.terms.move_timeout and max(fixture.terms.move_timeout, LOADING)
        agents = {label: self._files[label] for label in fixture.agents}
        bare = fixture.without_agents()._replace(game=None)  # type: ignore[arg-type]
        return Job(bare, game, agents, loading, self.absent.copy(), journal)


class _GameWorker:
    def __init__(self, run: _Run, files: Path, threads: int) -> None:
        self.process, self._journal = Worker(files, threads), files.with_suffix(".journal")
        self._run = run
        self.batch: list[tuple[int, Fixture]] = []

    @property
    def playing(self) -> Fixture:
        return self.batch[read_stage(self.process.alarm).job][1]

    def _call(self, work: Callable[[], T]) -> _Steps[T | Overrun | CrashError]:
        yield (future := self.process.start(work))
        try:
            return self.process.result(future)
        except (Overrun, CrashError) as loss:
            return loss

    def play(self, batch: list[tuple[int, Fixture]]) -> _Steps[dict[int, _Ending]]:
        """Returns those that have ended, by their numbers. The others are still to be played."""
        self.batch = batch
        jobs = [self._run.job(fixture, self._journal) for _, fixture in batch]
        answers = yield from self._call(partial(in_worker.play, jobs))
        if not isinstance(answers, list):
            number, fixture = batch[(stage := read_stage(self.process.alarm)).job]
            if stage.doing != "loading":
                return {number: (yield from self._judge(fixture, answers, stage))}
            fault = _failure_to_load(fixture, stage.player, answers)
            self._run.absent.setdefault(fault.name, fault)
            return {}
        ended: dict[int, _Ending] = {}
        for (number, fixture), answer in zip(batch, answers, strict=False):
            if isinstance(answer, Fault):
                self._run.absent.setdefault(answer.name, answer)
            else:
                ended[number] = answer if isinstance(answer, Refusal) else (yield from self._finish(fixture, answer))
        return ended

    def _finish(self, fixture: Fixture, finished: Finished) -> _Steps[GameResult]:
        if finished.has_threads:
            self.process.close()
            if any(fault.message.startswith("TimeoutError") for fault in finished.result.faults.values()):
                (referee := Referee(fixture)).follow(turns := read_turns(self._journal))
                if (yield from self._blame_thread(referee, turns, read_stage(self.process.alarm).with_threads)):
                    return referee.result()
        return finished.result

    def _judge(self, fixture: Fixture, loss: Overrun | CrashError, stage: Stage) -> _Steps[GameResult]:
        """The result of a game that has cost its process."""
        turns = [] if stage.doing == "starting" else read_turns(self._journal)
        (referee := Referee(fixture)).follow(turns)
        if referee.has_players and stage.doing != "choosing":
            if not stage.with_threads:
                referee.blame_game(error := RuntimeError(f"a worker's {loss}, while no agent was running"))
                raise error
            referee.fail(RuntimeError(_STRAY_THREAD), player=stage.with_threads[0])
        elif not (yield from self._blame_thread(referee, turns, stage.with_threads)):
            if isinstance(loss, CrashError):
                referee.fail(RuntimeError(f"the agent's {loss}"), loss.frames)
            else:
                if blame.is_in_game(loss.frames):
                    referee.try_game()
                referee.spend(0, fixture.terms.move_timeout or 0)
                referee.fail(referee.too_slow(_whereabouts(loss)), loss.frames)
        return referee.result()

    def _blame_thread(self, referee: Referee, turns: list[TimedTurn], with_threads: Sequence[Player]) -> _Steps[bool]:
        """If the player to move does not fail by itself, let one forfeit who has left a thread running."""
        if not (others := [player for player in with_threads if player != referee.player]):
            return False
        job = self._run.job(referee.fixture, self._journal)
        is_cleared = (yield from self._call(partial(in_worker.fails_alone, job, referee.player, turns))) is False
        self.process.close()  # it may have left a thread too
        if is_cleared:
            referee.fail(RuntimeError(_STRAY_THREAD), player=others[0])
        return is_cleared


def _failure_to_load(fixture: Fixture, player: Player, loss: Overrun | CrashError) -> Fault:
    """A hand-in forfeits whatever `on_error` says."""
    label, agent, _ = fixture.seats[player]
    error: Exception = TimeoutError(f"the agent took too long to load{_whereabouts(loss)}")
    if isinstance(loss, CrashError):
        error = RuntimeError(f"the agent's {loss} as it loaded")
    if isinstance(agent, AgentFile):
        return Fault(label, summary(error), blame.agents_place(agent, loss.frames) or agent.file, None)
    if fixture.terms.on_error == "raise":
        Referee(fixture).fail(error, player=player)
    return Fault(label, summary(error), blame.agents_place(agent, loss.frames), None)


def _whereabouts(loss: Overrun | CrashError) -> str:
    frame = innermost_of_user(loss.frames)
    return "" if frame is None else f", and was in {frame.function}, line {frame.line}"
