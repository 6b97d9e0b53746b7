"""The widget of Falling Letters."""

from functools import partial
from typing import Any, ClassVar

import traitlets

from nbgames.rules.chance import SeedLike
from nbgames.rules.letters.game import LettersGame
from nbgames.rules.letters.wordlists import Dictionary, read_list
from nbgames.widgets import traits
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.game import GameWidget
from nbgames.widgets.input import PlayerInput
from nbgames.widgets.keys import COMMON_KEYS, FALLING_KEYS, SOUND_KEY, Keymap
from nbgames.widgets.letters.renderer import LettersRenderer


class LettersInput(PlayerInput[LettersGame]):
    def press(self, action: str, message: Message) -> Command | None:
        if action == "hide_words":
            return partial(self.widget.set_state, {action: not self.renderer.settings[action]})
        return super().press(action, message)


class FallingLetters(GameWidget[LettersGame]):
    """Falling Letters: steer groups of letter tiles so that they spell words.

    Args:
        seed: Any whole number or text. With none, each start draws a new one.
        clock: `"auto"`, or `"manual"` for game time that passes only by `advance`.
        **options: `board`, `pieces`, `words`, `spell` and `goal`, as `LettersGame` takes them, and the settings
            `sound`, `hide_words`, `assists`, `keymap`, `repeat_delay` and `repeat_interval`.
    """

    level = traits.counter("The level, which sets the speed.")
    piece = traits.live("The falling piece, with its `cells`, `letters` and `tiles`.")
    next_piece = traits.live("The piece that comes after it, as it will appear.")
    words = traits.live("The words spelled so far, oldest first, each with its `word` and `score`.")
    to_spell = traits.live("In spelling practice, the words that are still open, in the list's order; else none.")
    repeat_delay = traits.repeat_delay()
    repeat_interval = traits.repeat_interval()
    sound = traits.sound(True)
    hide_words = traits.assist(
        traitlets.Bool(False, help="In spelling practice, show blanks for the words that are still open, as in a test.")
    )

    _rules = LettersGame
    _renderer_class = LettersRenderer
    _input_class = LettersInput
    _standard_keys: ClassVar[Keymap] = FALLING_KEYS | {"shuffle": ("c",)} | SOUND_KEY | COMMON_KEYS

    def __init__(self, seed: SeedLike = None, *, clock: str = "auto", **options: Any) -> None:
        for name in ("words", "spell"):  # read here with no warning, since the panel tells how it went
            if options.get(name) is not None and not isinstance(options[name], Dictionary):
                options[name] = read_list(options[name], stacklevel=None)
        super().__init__(seed, clock=clock, **options)

    @property
    def dictionary(self) -> Dictionary:
        """The words that count, as a frozen set of words in capitals."""
        return self._session.game.dictionary

    @traitlets.validate("hide_words")
    def _show_words(self, proposal: Any) -> bool:
        """To show hidden words is a hint."""
        if self._is_open and self.hide_words and not proposal.value:
            self._session.change(self._count_showing)
        return bool(proposal.value)

    def _count_showing(self) -> None:
        self._session.require_assists("showing the words")
        if self.to_spell and self._session.game.end_reason is None:
            self._session.history.count("hint")
