"""Run by each kernel of a site as it starts, among the notebook's own names.

JupyterLite's `display` passes the bytes of a picture on as they are, and the page can neither show nor save those.
"""


def _encode_pictures() -> None:
    from base64 import b64encode
    from typing import Any

    from IPython import get_ipython

    shell: Any = get_ipython()
    publish = shell.display_pub.publish

    def encoding(data: dict[str, Any], *arguments: Any, **options: Any) -> None:
        encoded = {kind: b64encode(part).decode() for kind, part in data.items() if isinstance(part, bytes)}
        publish(data | encoded, *arguments, **options)

    shell.display_pub.publish = encoding


_encode_pictures()
del _encode_pictures
