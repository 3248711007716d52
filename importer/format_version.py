"""The `version` key of the files that acdream stores."""


def version_fault(version: object, current: int) -> str | None:
    """Why a file of this version cannot be used, worded to follow its name. None if it can."""
    if version == current:
        return None
    if type(version) is int and version > current:
        return f"is from a newer acdream (format version {version})"
    shown = f"the text {version!r}" if isinstance(version, str) else repr(version)
    return f"has {shown} as its format version, where the number {current} belongs"
