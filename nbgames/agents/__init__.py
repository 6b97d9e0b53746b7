"""Players, a solver, and the means to measure them. An agent is any callable from a rules game to an action."""

from nbgames.agents.baseline import Agent, best, random
from nbgames.agents.evaluation import evaluate, secret_seeds
from nbgames.agents.handins.loading import load
from nbgames.agents.language import from_text
from nbgames.agents.mahjong.solver import GaveUpError, solve
from nbgames.agents.outcomes import BoardOutcome, Fault, Outcome, Summary
from nbgames.agents.results import Comparison, Result
from nbgames.agents.review import Review, review
from nbgames.agents.tetromino.measures import FEATURES, WEIGHTS, Features, afterstates, features
from nbgames.agents.tetromino.player import weighted
from nbgames.agents.tetromino.research import research_lines
from nbgames.agents.tournaments.playing import tournament
from nbgames.agents.tournaments.result import Tournament
from nbgames.agents.tournaments.table import Match, Standing
from nbgames.agents.valuing import values
from nbgames.rules.decision import Decision

__all__ = [
    "FEATURES",
    "WEIGHTS",
    "Agent",
    "BoardOutcome",
    "Comparison",
    "Decision",
    "Fault",
    "Features",
    "GaveUpError",
    "Match",
    "Outcome",
    "Result",
    "Review",
    "Standing",
    "Summary",
    "Tournament",
    "afterstates",
    "best",
    "evaluate",
    "features",
    "from_text",
    "load",
    "random",
    "research_lines",
    "review",
    "secret_seeds",
    "solve",
    "tournament",
    "values",
    "weighted",
]
