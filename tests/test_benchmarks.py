from acdream_cli.main import COMMANDS
from benchmarks.commands import COMMAND_LINES, SERVERS


def test_every_command_has_a_benchmark():
    timed = {line.split()[0] for line in COMMAND_LINES} | set(SERVERS)
    assert timed == {name for group in COMMANDS.values() for name in group}
