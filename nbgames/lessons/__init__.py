"""What the lessons import: a checker for their exercises, and ways to show things. Their algorithms are in them."""

from nbgames.lessons.checking import Verdict, check
from nbgames.lessons.plot import LivePlot
from nbgames.lessons.showing import gallery, progress, stepper

__all__ = ["LivePlot", "Verdict", "check", "gallery", "progress", "stepper"]
