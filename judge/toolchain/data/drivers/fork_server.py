"""Runs a script many times from one start of the interpreter, each time in a fork of its own.

A packet on descriptor 4 asks for a run: its CPU seconds, then each argument after a zero byte. The reply
is the exit status, the CPU time in microseconds and the peak memory in KiB. Anything unusual just fails the
run or ends the server, because the judge then repeats the run from a cold start.
"""

import atexit
import gc
import os
import resource
import sys

CONTROL = 4
LARGEST_PACKET = 1 << 16
# Imported ahead if the script names them. A fork reseeds `random`, and the others keep no state that matters.
LIBRARY = """array bisect collections copy dataclasses decimal fractions functools heapq itertools math
    operator queue random re statistics string threading typing""".split()  # noqa: SIM905


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def fail_after_a_subprocess() -> None:
    if resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss > 0:
        os._exit(1)


def serve() -> "list[str]":
    """Returns only in a fork, with its arguments."""
    while request := os.read(CONTROL, LARGEST_PACKET):
        child = os.fork()
        if child == 0:
            os.close(CONTROL)
            seconds, *arguments = request.split(b"\0")
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
            os.register_at_fork(before=lambda: os._exit(1))
            atexit.register(fail_after_a_subprocess)
            return [os.fsdecode(word) for word in arguments]
        _, status, used = os.wait4(child, 0)
        if has_children():  # The run's orphans come to this process.
            break
        os.write(CONTROL, b"%d %d %d" % (status, (used.ru_utime + used.ru_stime) * 1e6, used.ru_maxrss))
    os._exit(0)


def main() -> None:
    script = sys.argv[1]
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    for name in set(LIBRARY).intersection(code.co_names):
        __import__(name)
    sys.path[0] = os.path.dirname(script)
    # Or each fork's collector would copy every page. The script's module must come after: frozen, it would
    # never be collected, and its files never flushed.
    if hasattr(gc, "freeze"):
        gc.freeze()
    module = type(sys)("__main__")
    module.__dict__.update(__file__=script, __builtins__=sys.modules["builtins"])
    sys.modules["judge_fork_server"], sys.modules["__main__"] = sys.modules["__main__"], module
    sys.argv = [script, *serve()]
    # The interpreter then shuts down as usual: it waits for threads, runs exit handlers and flushes files.
    exec(code, module.__dict__)  # noqa: S102


main()
