"""`acdream info`."""

from acdream_cli.common.dat_options import carrying_on
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import Span, print_json, print_lines, print_table
from importer.dat.header import DAT_KINDS
from importer.errors import DatError
from importer.toolkit.inventory import REQUIRED_DATS, DatInfo, describe_dats, is_end_of_retail


def command(
    dats: DatsOption = None, sample: SampleOption = False, mods: ModOption = None, as_json: JsonOption = False
) -> None:
    """Say which dats were found and what is in them.

    Also says whether they are the end-of-retail set that ACE servers expect.

    \b
    Example:
      acdream info --dats "C:\\Turbine\\Asheron's Call"
    """
    with choose_dats(dats, sample, mods) as dat_set, carrying_on() as warn:
        described = describe_dats(dat_set)
        if as_json:
            head = {"folder": str(dat_set.folder), "end_of_retail": is_end_of_retail(described)}
            print_json(head | {"dats": {info.kind: _as_json(info) for info in described}})
        else:
            print_table(("dat", "iteration", "end of retail", "records", "bytes", "file"), map(_as_row, described))
            print()
            counts = [(info.kind, name, f"{n:,}") for info in described for name, n in (info.types or {}).items()]
            print_table(("dat", "type", "records"), counts)
            print_lines([[], [_verdict(described)]])
        for info in described:
            for problem in info.problems:
                warn(DatError(problem))


def _as_json(info: DatInfo) -> dict[str, object] | None:
    if info.path is None and not info.problems:
        return None
    expected = {"expected_iteration": DAT_KINDS[info.kind].iteration, "end_of_retail": info.is_end_of_retail}
    return info._asdict() | {"path": info.path and str(info.path), "records": info.records} | expected


def _as_row(info: DatInfo) -> list[Span]:
    expected = str(DAT_KINDS[info.kind].iteration)
    if info.path is None:
        absence = "missing" if info.kind in REQUIRED_DATS else "absent (optional)"
        return [info.kind, "-", expected, "-", "-", ("unreadable" if info.problems else absence, "yellow")]
    iteration = "unreadable" if info.iteration is None else f"{info.iteration}{' (with gaps)' * info.has_gaps}"
    style = "green" if info.is_end_of_retail else "yellow"
    return [info.kind, (iteration, style), expected, f"{info.records:,}", f"{info.size:,}", str(info.path)]


def _verdict(described: list[DatInfo]) -> Span:
    if is_end_of_retail(described):
        return "By its iterations, this is the end-of-retail set that ACE expects. `verify` reads all of it.", "green"
    odd = ", ".join(info.kind for info in described if info.kind in REQUIRED_DATS and not info.is_end_of_retail)
    return f"This is not the end-of-retail set that ACE expects (see {odd} above).", "yellow"
