"""Felt Mahjong as text."""

from typing import Any

from nbgames.rules.actions import Pick
from nbgames.rules.mahjong.game import MahjongGame
from nbgames.rules.text.base import ending
from nbgames.rules.text.verbs import Form, VerbText


class MahjongText(VerbText[MahjongGame]):
    def rules(self) -> str:
        return (
            "Tiles lie in stacks, and only the top one of each is free. Picking it moves it to the tray and shows the "
            f"tile under it. Three of a kind in the tray go at once. You lose when {self.game.tray_size} tiles stay "
            f"in the tray{' or time runs out' * (self.game.time_limit is not None)}, and win by clearing the table."
        )

    def notation(self) -> str:
        return "Write a move as [pick TILE], with a free tile's number, such as [pick 2]."

    def position(self) -> str:
        game, clock = self.game, self.game.clock_face[1]
        fanned = game._fanned
        free = [
            f"{tile.id}: {tile.kind}"
            + (
                f", on {' on '.join(game.stacks[tile.stack][-2::-1]) if fanned else tile.layer}"
                if tile.layer > 0
                else ""
            )
            for tile in game.tiles
            if tile.free
        ]
        lines = [
            f"Collected {game.collected} of {game.total}" + (f", time left {clock}." if clock else "."),
            f"Tray ({len(game.tray)} of {game.tray_size}): {' '.join(game.tray) or 'empty'}",
        ]
        head = f"Each free tile's number, its kind, and {'the' if fanned else 'how many hidden'} tiles it lies on:"
        return "\n".join(lines + (ending(game.end_reason) or [head, *free]))

    def forms(self) -> list[Form]:
        free = [pick.tile for pick in self.game.legal_actions()]
        return [Form("pick", {"tile": {"type": "integer"} | ({"enum": free} if free else {})}, Pick)]

    def words_of(self, action: Any) -> tuple[Any, ...]:
        return "pick", action.tile
