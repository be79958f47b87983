/** How the supervisor starts commands, reads their output and reports their end. */
export const JOBS = String.raw`
jobs = {}

class Job:
    def __init__(self, request):
        self.id, self.began, self.timeout = request['id'], time.monotonic(), request['timeoutMs']
        self.pid, self.limit, self.printed, self.peak, self.pipes = None, None, 0, 0, {}
        self.older_sessions = {process.session for process in processes()}
        self.had_disk = not disk_full()

    def read(self, fd):
        try:
            data = os.read(fd, 65536)
        except BlockingIOError:
            return False
        if not data:
            forget(fd)
            del self.pipes[fd]
        # What a command leaves running may print on, and is read so that it does not block.
        elif jobs.get(self.pid) is self:
            self.printed += len(data)
            send({'id': self.id, 'stream': self.pipes[fd], 'data': data.hex()})
            if self.printed > limits['outputMiB'] * MIB:
                end(self, 'output')
                return False
        return bool(data)

    def report(self, code, usage=None, missing=False):
        send({'id': self.id, 'value': {
            'exitCode': code, 'limit': self.limit, 'missing': missing, 'wallMs': (time.monotonic() - self.began) * 1000,
            'cpuMs': usage and (usage.ru_utime + usage.ru_stime) * 1000,
            'peakMemoryMiB': usage and max(self.peak / MIB, usage.ru_maxrss / 1024)}})

def feed(fd, data):
    def write(_):
        try:
            del data[:os.write(fd, data[:65536])]
        except BlockingIOError:
            return
        except BrokenPipeError:
            data.clear()
        if not data:
            forget(fd)
    listen(fd, select.EPOLLOUT, write)

def run(request):
    job, argv, env = Job(request), request['argv'], request['env']
    places = [argv[0]] if '/' in argv[0] else [os.path.join(folder, argv[0]) for folder in env['PATH'].split(':')]
    program = next(filter(os.path.isfile, places), None)
    if program is None:
        return job.report(None, missing=True)
    (child_in, stdin), (stdout, child_out), (stderr, child_err) = os.pipe(), os.pipe(), os.pipe()
    theirs = (child_in, child_out, child_err)
    job.pipes = {stdout: 'stdout', stderr: 'stderr'}
    feed(stdin, bytearray.fromhex(request['stdin']))
    for fd in job.pipes:
        listen(fd, select.EPOLLIN, job.read)
    try:
        job.pid = os.posix_spawn(program, argv, env, setsid=True, setsigdef=(_signal.SIGPIPE,),
                                 file_actions=[(os.POSIX_SPAWN_DUP2, fd, to) for to, fd in enumerate(theirs)])
        jobs[job.pid] = job
    except BlockingIOError:
        job.limit = 'processes'
        job.report(None)
    except (OSError, ValueError) as error:
        send({'id': job.id, 'stream': 'stderr', 'data': ('Cannot start the command: %s\n' % error).encode().hex()})
        job.report(126)
    for fd in theirs:
        os.close(fd)

def stop(request):
    for job in jobs.values():
        if job.id == request['job']:
            end(job, None)

def reap(fd):
    os.read(fd, 65536)
    while True:
        try:
            pid, status, usage = os.wait4(-1, os.WNOHANG)
        except ChildProcessError:
            return
        if pid == 0:
            return
        job = jobs.get(pid)
        if job:
            for pipe in list(job.pipes):
                while job.read(pipe):
                    pass
            enforce(just_ended=1)  # It may have ended because it could not fork.
            if status and disk_full():
                job.limit = job.limit or 'disk'
            del jobs[pid]
            job.report(os.WEXITSTATUS(status) if os.WIFEXITED(status) else None, usage)
`;
