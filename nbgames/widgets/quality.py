"""The `quality` of a 3D game, which gives way to a slow page until somebody sets it."""

from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import traitlets

if TYPE_CHECKING:
    _Enum = traitlets.Enum[str]
else:
    _Enum = traitlets.Enum  # in Colab's traitlets it takes no subscript


class Quality(_Enum):
    """Python reads what is drawn. The page reads `"auto"` until the trait is set, even to the value that it has."""

    def __init__(self) -> None:
        help = '"high", or "low" for no shadows or smoothing. Unless you set it, it turns "low" if the page is slow.'
        super().__init__(("high", "low"), "high", help=help)
        self._settled: WeakSet[Any] = WeakSet()
        self.metadata["to_json"] = lambda value, widget: value if widget in self._settled else "auto"

    def set(self, obj: Any, value: Any) -> None:
        value, was_auto = self.validate(obj, value), obj not in self._settled
        self._settled.add(obj)
        if was_auto and value == self.default_value and obj.comm is not None:  # no change, so nothing else sends it
            obj.send_state(self.name)
        super().set(obj, value)

    def subclass_init(self, cls: Any) -> None:
        traitlets.TraitType.subclass_init(self, cls)  # `Enum` opts out of `instance_init`

    def instance_init(self, obj: Any) -> None:
        obj.on_msg(self._hear)

    def _hear(self, widget: Any, content: Any, buffers: Any) -> None:
        if content == {"type": "slow"} and widget not in self._settled:
            widget.quality = "low"
