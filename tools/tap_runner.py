"""Runs other people's test programs from a scratch copy, and judges the TAP that they print."""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOBODY = 65534
LIMITS = ["prlimit", f"--as={4 << 30}", f"--fsize={64 << 20}", "--core=0"]
PLAN = re.compile(r"^1\.\.(\d+)", re.MULTILINE)
RESULT = re.compile(r"^(not )?ok \d+(?: - )?(.*)", re.MULTILINE)
ERROR_POSITION = re.compile(r"^  at \S+:\d+:\d+$", re.MULTILINE)
TODO = re.compile(r"(?<!\\)# TODO")


@dataclass(frozen=True)
class Outcome:
    error: str | None  # the first thing that went wrong
    tests_ok: int
    seconds: float
    output: str


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)), help="files run at once")
    parser.add_argument("--timeout", type=float, default=30, help="seconds allowed for each file (default: 30)")
    parser.add_argument("--engine", type=Path, default=ROOT / "build" / "jit-run", help="the jit-run to test")
    parser.add_argument("--causes", type=int, default=25, help="how many groups of failures to show (default: 25)")
    parser.add_argument("--logs", type=Path, help="a folder to keep the output of each failing file in")


@contextmanager
def scratch_copy(folder: Path, engine: Path) -> Iterator[tuple[Path, str]]:
    """Copies of the tests and of the engine, which the user who runs the tests can reach and may write beside."""
    if not engine.is_file():
        sys.exit(f"{engine} is missing; tools/run builds it")
    with tempfile.TemporaryDirectory(prefix="katachi-tests-") as name:
        scratch = Path(name)
        shutil.copytree(folder, scratch / "tests", symlinks=True, ignore=shutil.ignore_patterns(".git"))
        (scratch / "tmp").mkdir()
        copied_engine = shutil.copy(engine, scratch)
        if os.geteuid() == 0:
            for path in [scratch, *scratch.rglob("*")]:
                os.lchown(path, NOBODY, NOBODY)
        yield scratch / "tests", str(copied_engine)


def first_error(status: int, out: str, err: str) -> str | None:
    results = RESULT.findall(out)
    plan = PLAN.search(out)
    is_complete = plan is not None and int(plan[1]) == len(results)
    # An error that ends the program is followed by its position; what comes before it is warnings.
    lines = [line for line in ERROR_POSITION.split(err)[0].splitlines() if line[:1] not in "# "]
    complaint = lines[-1] if lines else None
    if status < 0:
        return f"killed by {signal.Signals(-status).name}"
    if not is_complete and complaint is not None:
        return complaint
    if failed := [text for is_not, text in results if is_not and not TODO.search(text)]:
        return f"{len(failed)} failed, first: {failed[0]}"
    if not is_complete:
        return "the plan was not met"
    return f"exit status {status}" if status != 0 else None


def run_tap(command: list[str], folder: Path, timeout: float) -> Outcome:
    """Runs a command in the folder that scratch_copy gave; as `nobody`, if this is root."""
    scratch = str(folder.parent / "tmp")
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": scratch, "TMPDIR": scratch}
    is_root = os.geteuid() == 0
    user = NOBODY if is_root else None
    started = time.monotonic()
    with tempfile.TemporaryFile() as out_file, tempfile.TemporaryFile() as err_file:
        process = subprocess.Popen(
            LIMITS + command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=out_file, stderr=err_file,
            start_new_session=True, user=user, group=user, extra_groups=[] if is_root else None)
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout)
        status = process.returncode
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        out_file.seek(0)
        err_file.seek(0)
        out, err = (file.read().decode(errors="replace") for file in (out_file, err_file))
    error = "timed out" if status is None else first_error(status, out, err)
    tests_ok = sum(not is_not for is_not, _ in RESULT.findall(out))
    return Outcome(error, tests_ok, time.monotonic() - started, out + err)


def run_all(names: list[str], run: Callable[[str], Outcome], options: argparse.Namespace) -> dict[str, Outcome]:
    outcomes: dict[str, Outcome] = {}
    passing = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for name, outcome in zip(names, pool.map(run, names)):
            outcomes[name] = outcome
            passing += outcome.error is None
            if sys.stderr.isatty() or len(outcomes) % 200 == 0:
                ending = "\r" if sys.stderr.isatty() and len(outcomes) < len(names) else "\n"
                print(f"{len(outcomes)} of {len(names)} run, {passing} passing", end=ending, file=sys.stderr)
            if options.logs is not None:
                keep_log(options.logs / f"{name}.log", outcome)
    return outcomes


def keep_log(log: Path, outcome: Outcome) -> None:
    log.unlink(missing_ok=True)
    if outcome.error is not None:
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(f"{outcome.error}\n{outcome.output}", encoding="utf-8")


def print_causes(outcomes: dict[str, Outcome], count: int) -> None:
    groups: dict[str, list[str]] = defaultdict(list)
    for name, outcome in outcomes.items():
        if outcome.error is not None:
            groups["".join(filter(str.isprintable, outcome.error[:120]))].append(name)
    for error, names in sorted(groups.items(), key=lambda group: -len(group[1]))[:count]:
        print(f"{len(names):>5}  {error}\n         {' '.join(names[:3])}")
