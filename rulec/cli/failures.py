"""Turns whatever stops a command into a message and an exit status."""

from __future__ import annotations

import errno
import sys
from collections.abc import Callable, Sequence

import rulec
from rulec.common import windows
from rulec.terminal.output import (
    describe_chain,
    describe_os_error,
    discard,
    print_diagnostics,
    print_json,
    say,
)
from rulec_dsl import drawing
from rulec_dsl.diagnostics import Diagnostic

RULES_AT_FAULT = 1
COMMAND_LINE_AT_FAULT = 2
INTERRUPTED = 130
OUTPUT_LOST = RULES_AT_FAULT

# These mean that a path is wrong. Any other, such as a full disk, is not the command line's fault.
_WRONG_PATH = (
    errno.ENOENT,
    errno.ENOTDIR,
    errno.EISDIR,
    errno.EEXIST,
    errno.ENAMETOOLONG,
    errno.ELOOP,
    errno.EINVAL,
)

# The extra of pyproject.toml that brings each optional module.
_EXTRAS = {
    "starlette": "web",
    "uvicorn": "web",
    "websockets": "web",
    "pygls": "lsp",
    "lsprotocol": "lsp",
    "typst": "print",
    "PIL": "print",
    "dask": "cluster",
    "distributed": "cluster",
}


class UsageMistake(Exception):
    """The command line could not be read. `command` is as far as it got, such as `rulec play`."""

    def __init__(self, message: str, command: str | None) -> None:
        super().__init__(message)
        self.command = command


def exit_status_of(run: Callable[[], object], *, as_json: bool) -> int:
    """Run a command. Only a fault in rulec itself gets out as an exception."""
    try:
        status = _reporting_failures(run, as_json)
        sys.stdout.flush()
    except OSError as error:
        discard(sys.stdout)
        if not windows.is_closed_pipe(error):
            cause = "It is closed." if error.errno == errno.EBADF else describe_os_error(error)
            say(f"error: The output could not be written. {cause}", stream=sys.stderr)
        return OUTPUT_LOST
    return status


def _reporting_failures(run: Callable[[], object], as_json: bool) -> int:
    def report(kind: str, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        if as_json:
            found = [drawing.as_json(diagnostic) for diagnostic in diagnostics]
            print_json({"error": {"kind": kind, "message": message}, "diagnostics": found})
        else:
            sys.stdout.flush()
            print_diagnostics(diagnostics, stream=sys.stderr)
            say(f"error: {message}", stream=sys.stderr)

    try:
        status = run()
    except KeyboardInterrupt:
        return INTERRUPTED
    except UsageMistake as error:
        report("usage", str(error))
        if error.command and not as_json:
            say(f"Try `{error.command} --help`.", stream=sys.stderr)
        return COMMAND_LINE_AT_FAULT
    except ModuleNotFoundError as error:
        extra = _EXTRAS.get((error.name or "").partition(".")[0])
        if extra is None:
            raise
        install = f'In the rulec checkout, run: pip install ".[{extra}]"'
        report("missing-extra", f"This needs `{error.name}`, which is not installed. {install}")
        return COMMAND_LINE_AT_FAULT
    except OSError as error:
        if windows.is_closed_pipe(error) or error.errno == errno.EBADF:
            raise
        report("file", describe_os_error(error))
        return COMMAND_LINE_AT_FAULT if error.errno in _WRONG_PATH else OUTPUT_LOST
    except rulec.InvalidSettings as error:
        report("settings", str(error))
        return COMMAND_LINE_AT_FAULT
    except rulec.InvalidRuleset as error:
        report("ruleset", "The game cannot be played until this is mended.", error.diagnostics)
        return RULES_AT_FAULT
    except rulec.RuleFailure as error:
        message = f"A rule went wrong. {describe_chain(error)}".strip()
        report("rule-failure", message, [error.diagnostic])
        return RULES_AT_FAULT
    except rulec.Error as error:
        report("save" if isinstance(error, rulec.InvalidSave) else "game", str(error))
        return RULES_AT_FAULT
    return status if isinstance(status, int) else 0
