"""Runs a script on a thread with the judge's stack, since Windows gives a smaller one."""
import os
import sys
import threading


def stack_size(size=0):
    """Windows refuses a stack of 256 MB or more, which the judge's system accepts."""
    return real_stack_size(min(size, 255 << 20))


def run():
    global status
    threading.stack_size(0)
    try:
        with open(sys.argv[0], "rb") as script:
            code = compile(script.read(), sys.argv[0], "exec")
        exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
    except SystemExit as end:
        status = end.code
    except BaseException:
        sys.excepthook(*sys.exc_info())
        status = 1


real_stack_size = threading.stack_size
threading.stack_size = stack_size
status = 0
del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
threading.stack_size(8 << 20)
thread = threading.Thread(target=run)
thread.start()
thread.join()
sys.exit(status)
