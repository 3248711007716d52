import os
import shutil
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ren", ["render", "render-golden"]),
        ("map --ra", ["--radius"]),
        ("ls --type surf", ["Surface", "SurfaceTexture"]),
        ("ls --dat c", ["cell"]),
        ("dump-layout --sample classic_pape", ["classic_paperdoll"]),
        ("render classic_pape", ["classic_paperdoll"]),
        ("render 02000001 --motion BowD", ["BowDeep", "BowDeepState"]),
        ("inspect --dats nowhere classic_pape", []),
        ("completion p", ["powershell"]),
    ],
)
def test_what_tab_offers(acdream, monkeypatch, line, expected):
    monkeypatch.setenv("_ACDREAM_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"acdream {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    outcome = acdream()
    assert (outcome.status, outcome.out.split(), outcome.err) == (0, expected, "")


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_each_shell_has_a_script(acdream, shell):
    assert f"complete_{shell}" in acdream("completion", shell).out


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
def test_bash_runs_the_script(acdream, tmp_path):
    program = tmp_path / "acdream"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m acdream_cli "$@"\n')
    program.chmod(0o755)
    press_tab = 'COMP_WORDS=(acdream ls --type Pal); COMP_CWORD=3; _acdream_completion "$0"; echo "${COMPREPLY[@]}"'
    script = f"{acdream('completion', 'bash').out}\n{press_tab}"
    assert subprocess.check_output(["bash", "-c", script, program], text=True).split() == ["PalSet", "Palette"]
