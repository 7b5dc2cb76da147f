"""Where the built-in cases, the index and the user's own data live."""

import os

BUILT_IN = os.path.join(os.path.dirname(__file__), "cases")
PRIVATE_FOLDER = 0o700


def _named_by(variable: str) -> str | None:
    """A relative one gets `./`, or SQLite would take a name that starts with `file:` for a URI."""
    folder = os.environ.get(variable)
    return folder and os.path.join(os.curdir, os.path.expanduser(folder))


def cache_folder() -> str:
    if folder := _named_by("TRAINHELP_CACHE"):
        return folder
    import platformdirs

    return platformdirs.user_cache_dir("trainhelp", appauthor=False)


def data_folder() -> str:
    """Holds the history, the trusted folders and the user's own cases."""
    if folder := _named_by("TRAINHELP_DATA"):
        return folder
    import platformdirs

    return platformdirs.user_data_dir("trainhelp", appauthor=False)


def own_cases() -> str:
    return os.path.join(data_folder(), "cases")


def shortened(path: str) -> str:
    """The path as a person would type it."""
    home = os.path.expanduser("~")
    return "~" + path.removeprefix(home) if path.startswith(home + os.sep) else path
