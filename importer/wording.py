"""Wording that messages share."""


def counted(count: int, noun: str) -> str:
    """`1 record`, or `1,200 records`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
