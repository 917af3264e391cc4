"""envs/install.py on real virtual environments. Only pip's own work is left out."""

import importlib.util
import shutil
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture
def project(tmp_path):
    shutil.copytree(ROOT / "envs", tmp_path / "My Project/envs")
    shutil.copy(ROOT / "pyproject.toml", tmp_path / "My Project")
    return tmp_path / "My Project"


def installer(project):
    """The script as a module, which lists what it runs in `commands`."""
    spec = importlib.util.spec_from_file_location("install", project / "envs/install.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.commands, really = [], script.run

    def run(*command, advice=""):
        script.commands.append(" ".join(command[1:]))
        if "venv" in command:
            really(*command, "--without-pip")
            (next(script.VENV.rglob("site-packages")) / "pip.py").touch()

    script.run = run
    return script


def set_up(project, pins="run", only_this=True):
    script = installer(project)
    script.install(script.prepare(only_this), pins)
    return "\n".join(script.commands)


def test_packages_are_installed_once_and_again_when_the_pins_change(project):
    assert "-r envs/requirements.txt" in set_up(project)
    assert set_up(project) == set_up(project, only_this=False) == ""
    assert "-r envs/requirements-dev.txt" in set_up(project, "dev")
    assert set_up(project) == ""
    (project / "envs/requirements.txt").write_text("numpy==2.4.7\n")
    commands = set_up(project)
    assert "-r envs/requirements.txt" in commands and "-m venv" not in commands


def test_an_environment_without_pip_gets_it_and_keeps_its_files(project):
    venv.create(project / ".venv", symlinks=sys.platform != "win32")
    (project / ".venv/mine").touch()
    assert "-m venv" in set_up(project) and (project / ".venv/mine").exists()
    script = installer(project)
    assert script.find(script.VENV_PYTHON).has_pip


def test_a_moved_or_broken_environment_is_made_anew(project):
    set_up(project)
    moved = project.rename(project.with_name("elsewhere"))
    assert "--clear" in set_up(moved)
    Path(installer(moved).VENV_PYTHON).unlink()
    commands = set_up(moved)
    assert "--clear" in commands and "-r envs/requirements.txt" in commands


def pretending(project, **changes):
    """The script, as if a different Python had started it."""
    script = installer(project)
    find = script.find
    this = find(sys.executable)._replace(**changes)
    script.find = lambda *command: this if command == (sys.executable,) else find(*command)
    return script


def test_another_python_replaces_the_environment_only_when_it_is_asked_for(project):
    set_up(project)
    script = pretending(project, home="another")
    script.prepare(only_this=False)
    assert not script.commands
    script.prepare(only_this=True)
    assert "--clear" in script.commands[0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": (3, 9)}, "needs Python 3.11 or later, not Python 3.9"),
        ({"version": (3, 12), "has_pip": False, "has_ensurepip": False}, "python3.12-venv"),
    ],
)
def test_a_python_that_cannot_serve_is_refused_before_anything_is_lost(project, changes, message):
    set_up(project)
    with pytest.raises(SystemExit, match=message):
        pretending(project, home="another", **changes).prepare(only_this=True)
    assert set_up(project) == ""


@pytest.mark.parametrize("version", [(3, 9), (3, 15)])
def test_a_python_without_wheels_hands_over_to_one_with_them(project, version):
    script = installer(project)
    this = script.Python([sys.executable], version, "this", True, True)
    other = script.Python(["python3.12"], (3, 12), "other", True, True)
    script.find = lambda *command: {sys.executable: this, "python3.12": other}.get(command[0])
    assert script.choose(only_this=False) == other
