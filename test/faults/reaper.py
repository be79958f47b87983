"""Usage: reaper.py TRIGGER SECONDS COMMAND...

Runs the command and sends it SIGKILL that many seconds after the file TRIGGER appears. Every process that it orphans,
however detached or sandboxed, becomes a child of this one, so none can go unseen. Prints what happened as JSON.
"""
import ctypes, json, os, signal, subprocess, sys, time

PR_SET_CHILD_SUBREAPER = 36
GRACE_SECONDS = 15
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

trigger, delay, *command = sys.argv[1:]
child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
while child.poll() is None and not os.path.exists(trigger):
    time.sleep(0.001)
start = time.monotonic()
while child.poll() is None and time.monotonic() - start < float(delay):
    time.sleep(0.001)
child.kill()
status, end = child.wait(), time.monotonic()

orphans, left = 0, []
try:
    while time.monotonic() - end < GRACE_SECONDS:
        if os.waitpid(-1, os.WNOHANG)[0]:
            orphans += 1
        else:
            time.sleep(0.005)
    for pid in subprocess.run(["pgrep", "-P", str(os.getpid())], capture_output=True, text=True).stdout.split():
        left.append(open(f"/proc/{pid}/cmdline").read().replace("\0", " ")[:300])
        os.kill(int(pid), signal.SIGKILL)
except ChildProcessError:
    pass
print(json.dumps({"status": status, "seconds": end - start, "orphans": orphans, "left": left}))
