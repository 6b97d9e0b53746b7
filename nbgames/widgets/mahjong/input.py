"""What the pointer and the keys do in Felt Mahjong."""

from nbgames.rules import MahjongGame, Pick
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.input import PlayerInput
from nbgames.widgets.keys import ARROWS
from nbgames.widgets.mahjong.renderer import MahjongRenderer


class MahjongInput(PlayerInput[MahjongGame]):
    renderer: MahjongRenderer

    def point(self, message: Message) -> None:
        if message["type"] == "tap":
            self.renderer.cursor = None
            self._take(message["tile"])

    def _take(self, tile_id: int) -> None:
        tile = next((tile for tile in self.session.game.tiles if tile.id == tile_id), None)
        if tile is not None and tile.free:
            self.session.press(Pick(tile.id))
        elif tile is not None:
            self.renderer.refuse(tile.id)

    def press(self, action: str, message: Message) -> Command | None:
        renderer = self.renderer
        if action not in (*ARROWS, "pick"):
            return super().press(action, message)
        if self.session.playing:
            self.session.seats.take_back()
            if action == "pick" and renderer.cursor is not None:
                self._take(renderer.free_tiles()[renderer.cursor]["id"])
            else:
                renderer.move_cursor(action)
            if renderer.cursor is not None:
                renderer.say(renderer.describe(renderer.cursor))
        return None
