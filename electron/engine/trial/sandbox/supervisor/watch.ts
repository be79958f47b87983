/** How the supervisor measures a workspace and ends what passes a limit. */
export const WATCH = String.raw`
PAGE, MAX_FILES = os.sysconf('SC_PAGE_SIZE'), 100000
file_count = 0

class Process:
    def __init__(self, pid):
        with open('/proc/%d/stat' % pid, 'rb', 0) as file:
            fields = file.read().rpartition(b')')[2].split()
        self.pid, self.alive = pid, fields[0] != b'Z' or fields[17] != b'1'
        self.parent, self.session, self.tasks = int(fields[1]), int(fields[3]), int(fields[17])
        self.memory = int(fields[21]) * PAGE

    def share_of_memory(self):
        # Slower to read, but pages shared after a fork count once.
        try:
            with open('/proc/%d/smaps_rollup' % self.pid, 'rb') as file:
                return int(file.read().split(b'Pss:')[1].split()[0]) * 1024
        except ProcessLookupError:
            return 0
        except (OSError, IndexError):
            return self.memory

def processes():
    found = []
    for name in os.listdir('/proc'):
        if name.isdigit() and name != '1':
            try:
                found.append(Process(int(name)))
            except (OSError, IndexError):
                pass  # Ended since the listing.
    return found

def disks():
    return map(os.statvfs, (ROOT, '/tmp', '/dev/shm'))

def disk_full():
    return any(disk.f_bavail == 0 for disk in disks())

def files_overflow():
    # Empty files take no space but do take the kernel's memory. Only growth counts, so that they can be removed.
    global file_count
    before, file_count = file_count, sum(disk.f_files - disk.f_ffree for disk in disks())
    return file_count > max(before, MAX_FILES)

def members(job, everyone):
    # A daemon leaves its session and its parent. It is put down to the foreground command during which it appeared.
    def is_daemon(process):
        known = process.session in job.older_sessions or process.session in jobs
        return job.timeout is not None and process.parent == 1 and not known
    found = [process for process in everyone if process.session == job.pid or is_daemon(process)]
    for parent in found:
        found += [process for process in everyone if process.parent == parent.pid and process not in found]
    return found

def kill(choose):
    # Stopped processes cannot fork, so the set stops growing before any of it dies and orphans the rest.
    def signal(pids, number):
        for pid in pids:
            try:
                os.kill(pid, number)
            except ProcessLookupError:
                pass
    stopped = set()
    for _ in range(50):
        fresh = {process.pid for process in choose(processes()) if process.alive} - stopped
        if not fresh:
            break
        signal(fresh, _signal.SIGSTOP)
        stopped |= fresh
    signal([-1] if fresh else stopped, _signal.SIGKILL)
    # The next command needs their ports, memory and places.
    deadline = time.monotonic() + 1
    while time.monotonic() < deadline and any(process.alive and process.pid in stopped for process in processes()):
        time.sleep(0.001)

def end(job, limit):
    job.limit = job.limit or limit
    kill(lambda everyone: members(job, everyone))

def end_largest(everyone, size, limit):
    totals = {}
    for process in everyone:
        totals[process.session] = totals.get(process.session, 0) + size(process)
    session = max(totals, key=totals.get)
    for job in jobs.values():
        if any(process.session == session for process in members(job, everyone)):
            return end(job, limit)
    kill(lambda everyone: [process for process in everyone if process.session == session])

def enforce(just_ended=0):
    everyone, full, memory = processes(), disk_full(), limits['memoryMiB'] * MIB
    if just_ended + sum(process.tasks for process in everyone) > limits['processes']:
        end_largest(everyone, lambda process: process.tasks, 'processes')
    if sum(process.memory for process in everyone) > memory and sum(map(Process.share_of_memory, everyone)) > memory:
        end_largest(everyone, lambda process: process.memory, 'memory')
    if files_overflow():
        for job in jobs.values():
            job.limit = job.limit or 'disk'
        kill(list)
    for job in jobs.values():
        job.peak = max(job.peak, sum(process.memory for process in members(job, everyone)))
        if job.timeout is not None and (time.monotonic() - job.began) * 1000 > job.timeout:
            end(job, 'time')
        elif full and job.had_disk and job.timeout is not None:
            end(job, 'disk')
    return bool(everyone)
`;
