"""The launchers and `run.py`, with stand-ins for Python and pip, and a second start beside a first."""

import os
import shutil
import subprocess
import sys
import webbrowser
from unittest.mock import Mock
from urllib.request import ProxyHandler, build_opener

import pytest

import run
from feltwatch import cli
from feltwatch_dashboard.ports import listen
from tests.commands import run_command
from tests.support import wait_until

LINUX, MAC = "Start Feltwatch on Linux.sh", "Start Feltwatch on a Mac.command"
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="it has no sh")


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


class Computer:
    """It has only the programs that it is given, and Feltwatch in a folder with an awkward name."""

    def __init__(self, root, launcher):
        self.bin, self.folder = root / "bin", root / "Zoë's poker (1) & $more"
        self.folder.mkdir()
        self.bin.mkdir()
        (self.folder / "run.py").write_text("import sys; print('a real Python ran'); sys.exit(1)")
        self.launcher = shutil.copy(run.ROOT / launcher, self.folder)
        for tool in ("dirname", "realpath"):
            (self.bin / tool).symlink_to(shutil.which(tool))
        for name in ("python3", "python3.11", "python3.12", "python3.13", "python3.14"):  # to hide this machine's
            script(self.bin / name, "exit 127")
        script(self.bin / "open", 'echo "opened $1"')

    def has(self, name, fault="", status=0):
        check = f'echo "{fault}"; exit {int(bool(fault))}'
        script(self.bin / name, f'if [ "$2" = check-python ]; then {check}; fi; echo "{name} ran $*"; exit {status}')

    def double_click(self, **environment):
        environment = {"PATH": str(self.bin)} | environment
        done = subprocess.run([self.launcher], env=environment, cwd="/", input="\n", capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr


@needs_a_shell
@pytest.mark.parametrize(("launcher", "where"), [(LINUX, "sudo apt install python3 "), (MAC, "opened https://www.py")])
def test_a_launcher_finds_a_python_that_will_do_or_says_where_to_get_one(tmp_path, launcher, where):
    computer = Computer(tmp_path, launcher)
    status, said = computer.double_click()
    assert (status, "Feltwatch needs Python, which is free" in said, where in said) == (1, True, True)
    computer.has("python3", fault="Python 3.9 is too old")
    assert computer.double_click()[1].startswith("Python 3.9 is too old.")
    computer.has("python3.12")
    assert computer.double_click() == (0, f"python3.12 ran {computer.folder}/run.py\n")
    computer.has("python3.12", status=2)
    status, said = computer.double_click()
    assert (status, said.splitlines()[-1].startswith("Press ")) == (1, True)
    (computer.folder / "run.py").unlink()
    assert "zip" in computer.double_click()[1]


@needs_a_shell
def test_a_mac_never_runs_apples_python(tmp_path):
    computer = Computer(tmp_path, MAC)
    (computer.bin / "python3").unlink()
    assert "a real Python ran" not in computer.double_click(PATH=f"{computer.bin}:/usr/bin")[1]


@needs_a_shell
def test_linux_opens_a_terminal_and_names_debians_missing_package(tmp_path):
    computer = Computer(tmp_path, LINUX)
    script(computer.bin / "konsole", 'printf "%s|" "$@"')
    assert computer.double_click(DISPLAY="none") == (0, f"-e|/bin/sh|{computer.launcher}|")
    shutil.copy(run.ROOT / "run.py", computer.folder)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['ensurepip'] = None")
    script(computer.bin / "python3", f'PYTHONPATH="{tmp_path}" exec "{sys.executable}" "$@"')
    assert f"sudo apt install python3.{sys.version_info.minor}-venv\nThen start" in computer.double_click()[1]


def test_each_launcher_has_the_line_endings_that_its_system_needs():
    batch = (run.ROOT / "Start Feltwatch on Windows.bat").read_bytes()
    assert (batch.isascii(), batch.count(b"\r\n")) == (True, batch.count(b"\n"))
    assert [b"\r" in (run.ROOT / name).read_bytes() for name in (LINUX, MAC)] == [False, False]


@pytest.mark.parametrize(
    ("version", "mac", "machine", "will_do"),
    [
        ((3, 10), "", "x86_64", False),
        ((3, 14), "", "x86_64", True),
        ((3, 15), "", "x86_64", False),
        ((3, 14), "15.1", "arm64", True),
        ((3, 14), "15.1", "x86_64", False),
        ((3, 14), "13.6", "arm64", False),
        ((3, 13), "13.6", "arm64", True),
    ],
)
def test_which_pythons_will_do(monkeypatch, version, mac, machine, will_do):
    with monkeypatch.context() as patch:
        patch.setattr(run.sys, "version_info", version)
        patch.setattr(run.platform, "mac_ver", lambda: (mac, (), ""))
        patch.setattr(run.platform, "machine", lambda: machine)
        patch.setattr(run.sysconfig, "get_config_var", lambda _: None)
        reason = run.why_unsuitable()
    assert (reason is None) == will_do


@pytest.fixture
def pip(monkeypatch, tmp_path):
    """Gives `run.py` a .venv whose pip notes its arguments, and then runs this."""
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "__file__", shutil.copy(run.__file__, tmp_path))  # tests side by side would share its lock
    return lambda body: script(run.PYTHON, f'[ "$4" = install ] || exit 0\necho "$@" >> "{tmp_path}/asked"\n{body}')


@needs_a_shell
@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("No matching distribution found for av", rf"none built for Python 3\.{sys.version_info.minor}"),
        ("Retrying after connection broken by X. No matching distribution found", "needs the internet"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("Something else", "Something else"),
    ],
)
def test_an_install_takes_only_built_packages_and_names_the_cause_of_a_failure(pip, tmp_path, said, cause):
    pip(f"echo '{said}'; exit 1")
    with pytest.raises(SystemExit, match=cause):
        run.install("")
    assert ("--only-binary=:all:" in (tmp_path / "asked").read_text(), list(tmp_path.glob("*.installed"))) == (True, [])


@needs_a_shell
def test_bare_run_py_installs_once_and_not_beside_another_install_and_then_starts(pip, tmp_path, monkeypatch, capsys):
    pip("echo Collecting av")
    started = []
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(os, "execve", lambda _, command, __: sys.exit(started.append(command[1:])))
    with run.sole_installer(), pytest.raises(SystemExit, match="being installed in another window"):
        run.main([])
    for _ in range(2):
        with pytest.raises(SystemExit):
            run.main([])
    assert (started, (tmp_path / "asked").read_text().count("\n")) == ([["-m", "feltwatch", "start"]] * 2, 1)
    assert "Step 2 of 3: downloading" in capsys.readouterr().err
    assert run.step_reached("Collecting av\nInstalling collected packages: av") == "Step 3 of 3: unpacking"


@needs_a_shell
def test_a_venv_whose_python_has_gone_is_made_again(pip, monkeypatch):
    made = []
    monkeypatch.setattr(run.venv, "create", lambda _, clear, **__: made.append(clear))
    run.make_venv()
    pip("")
    run.make_venv()
    assert made == [True]


@pytest.mark.parametrize(
    ("error", "remedy"), [("libGL.so.1: not found", "apt install"), ("DLL load failed", "vc_redist")]
)
def test_a_missing_system_library_is_named_with_its_remedy(monkeypatch, error, remedy):
    monkeypatch.setattr(cli, "app", Mock(side_effect=ImportError(error)))
    done = run_command("start")
    assert (done.returncode, error in done.stderr, remedy in done.stderr) == (2, True, True)


@needs_a_shell
def test_a_start_gives_way_to_another_programs_port_and_a_second_start_opens_the_first(tmp_path, monkeypatch):
    script(browser := tmp_path / "browser", f'echo "$1" > "{tmp_path}/opened"')
    with listen(0) as taken:
        arguments = ["start", "--data", tmp_path / "data", "--port", str(taken.getsockname()[1])]
        command, environment = [sys.executable, "-m", "feltwatch", *arguments], os.environ | {"BROWSER": str(browser)}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as first:
            try:
                address, opened = first.stdout.readline().split()[-1], []
                wait_until(lambda: any(path.read_text() == f"{address}\n" for path in tmp_path.glob("opened")))
                monkeypatch.setattr(webbrowser, "open", opened.append)
                second = run_command(*arguments)
                assert (second.returncode, opened, "already running" in second.stdout) == (0, [address], True)
                assert build_opener(ProxyHandler({})).open(f"{address}data").status == 200
            finally:
                first.terminate()
    assert not (tmp_path / "data" / "address").exists()
