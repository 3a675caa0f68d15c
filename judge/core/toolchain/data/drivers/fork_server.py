"""Runs a script many times from one start of the interpreter, each time in a fork of its own.

A packet on descriptor 4 asks for a run: its CPU seconds, then each argument after a zero byte. The reply
is the exit status, the CPU time in microseconds and the peak memory in KiB. Anything unusual just fails the
run or ends the server, because the judge then repeats the run from a cold start.
"""

import _ast
import atexit
import gc
import os
import resource
import sys

CONTROL = 4
LARGEST_PACKET = 1 << 16
# Imported ahead if the script always does. A fork reseeds `random`, and the others keep no state that matters.
LIBRARY = """array bisect collections copy dataclasses decimal fractions functools heapq itertools math
    operator queue random re statistics string threading typing""".split()  # noqa: SIM905


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def forbid_subprocesses() -> None:
    """Makes the run fail if it starts one, however it then ends."""
    leave = os._exit

    def check() -> None:
        if resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss > 0:
            leave(1)

    def check_and_leave(status: int) -> None:
        check()
        leave(status)

    os.register_at_fork(before=lambda: leave(1))
    atexit.register(check)
    os.__dict__["_exit"] = check_and_leave


def thaw() -> None:
    """Frozen objects are never collected, nor is what they hold: `typing` holds the script's classes, and so
    its files, which would go unflushed. Thawing is slow, so it is only done if something is to be finalised."""
    if any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
        gc.unfreeze()


def imports_of(text: bytes, script: str) -> "set[object]":
    """The modules that the script's top level imports unconditionally."""
    names: set[object] = set()
    for statement in compile(text, script, "exec", _ast.PyCF_ONLY_AST).body:
        if isinstance(statement, _ast.Import):
            names.update(alias.name for alias in statement.names)
        elif isinstance(statement, _ast.ImportFrom):
            names.add(statement.module)
    return names


def serve() -> "list[str]":
    """Returns only in a fork, with its arguments."""
    while request := os.read(CONTROL, LARGEST_PACKET):
        child = os.fork()
        if child == 0:
            os.close(CONTROL)
            seconds, *arguments = request.split(b"\0")
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
            forbid_subprocesses()
            return [os.fsdecode(word) for word in arguments]
        _, status, used = os.wait4(child, 0)
        if has_children():  # The run's orphans come to this process.
            break
        os.write(CONTROL, b"%d %d %d" % (status, (used.ru_utime + used.ru_stime) * 1e6, used.ru_maxrss))
    os._exit(0)


def main() -> None:
    script = sys.argv[1]
    with open(script, "rb") as source:
        text = source.read()
    code = compile(text, script, "exec")
    for name in set(LIBRARY).intersection(imports_of(text, script)):
        __import__(name)
    sys.path[0] = os.path.dirname(script)
    # Or each fork's collector would copy every page. The script's module must come after.
    if hasattr(gc, "freeze"):
        gc.freeze()
        atexit.register(thaw)
    module = type(sys)("__main__")
    module.__dict__.update(__file__=script, __builtins__=sys.modules["builtins"])
    sys.modules["judge_fork_server"], sys.modules["__main__"] = sys.modules["__main__"], module
    sys.argv = [script, *serve()]
    # The interpreter then shuts down as usual: it waits for threads, runs exit handlers and flushes files.
    exec(code, module.__dict__)  # noqa: S102


main()
