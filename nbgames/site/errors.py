"""Why a site cannot be built."""


class SiteError(Exception):
    """Its text names the cause and what to do, and the command prints it with no traceback."""
