"""Runs the `feltwatch` command in this process, which spares a second of imports each time."""

import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from feltwatch.cli import main


def run_command(*arguments):
    """What a library writes straight to the terminal is not caught. To test that, use `tests.support.feltwatch`."""
    command, stdout, stderr = ["feltwatch", *map(str, arguments)], io.StringIO(), io.StringIO()
    with (
        patch.multiple(sys, argv=command, stdin=io.StringIO()),
        patch.dict(os.environ),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return CompletedProcess(command, ended.value.code, stdout.getvalue(), stderr.getvalue())
