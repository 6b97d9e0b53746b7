"""Drawing a frame, and sending it as one message with the traits that have changed."""

from typing import Any

from nbgames.widgets.renderers.base import Renderer
from nbgames.widgets.sync import TraitSync


def send_frame(renderer: Renderer[Any], traits: TraitSync) -> bool:
    """Returns whether an animation wants another frame. Call it under the game's lock."""
    session, last = renderer.session, traits.values["_frame"]

    def draw() -> tuple[bool, dict[str, Any]]:
        poses = renderer.poses()  # first, since it would take its time between a drawing and its frame
        drawn = renderer.paint(), renderer.frame()
        if poses is not traits.values.get("_poses"):
            traits.set_quietly("_poses", poses)
        return drawn

    if (drawn := traits.look(draw)) is None:  # the last picture stays, under the red box
        traits.update()
        renderer.connection.set_timer()
        error = session.fault and session.fault.texts
        drawn = False, last | {"error": error, "status": session.status, "running": False}
    animating, frame = drawn
    if frame["effects"] or frame != last | {"effects": []}:
        traits.set_quietly("_frame", frame)
    if (panel := session.commentary.panel()) != traits.values["_commentary"]:
        traits.set_quietly("_commentary", panel)
    traits.send()
    return animating
