import { BRIDGE } from './bridge.ts';
import { FILES } from './files.ts';
import { JOBS } from './jobs.ts';
import { WATCH } from './watch.ts';

// Only C modules are imported: json, signal and ctypes would more than double the time to open a workspace.
const START = String.raw`
import _ctypes, _json, _signal, errno, os, resource, select, stat, sys, time
MIB = 1 << 20

# Whatever started Bakeoff may have left files of the host open in it.
os.closerange(3, max(map(int, os.listdir('/proc/self/fd'))) + 1)

class Json:
    strict, object_hook, object_pairs_hook, parse_float, parse_int, parse_constant = True, None, None, float, int, float
decode = _json.make_scanner(Json)
encode = _json.make_encoder(None, None, _json.encode_basestring_ascii, None, ':', ',', False, False, False)
limits = decode(sys.argv[1], 0)[0]
poller, listeners, inbox, outbox = select.epoll(), {}, bytearray(), bytearray()

def listen(fd, event, listener):
    os.set_blocking(fd, False)
    listeners[fd] = listener
    poller.register(fd, event)

def forget(fd):
    poller.unregister(fd)
    del listeners[fd]
    os.close(fd)

def send(message):
    # Queued, so that limits are enforced even while Bakeoff is too busy to read.
    if not outbox:
        listen(1, select.EPOLLOUT, flush)
    outbox.extend(''.join(encode(message, 0)).encode() + b'\n')

def flush(fd):
    del outbox[:os.write(fd, outbox[:MIB])]
    if not outbox:
        poller.unregister(fd)
`;

const SERVE = String.raw`
def answer(request):
    if request['op'] == 'run':
        return run(request)
    operation = {'ready': bool, 'stop': stop, 'read': read_file, 'write': write_file, 'list': list_folder,
                 'snapshot': snapshot, 'bridge': bridge}[request['op']]
    try:
        reply = {'value': operation(request)}
    except Refusal as refusal:
        reply = {'problem': str(refusal)}
    except (OSError, ValueError, RecursionError) as error:
        reply = {'problem': PROBLEMS.get(getattr(error, 'errno', None), 'invalid')}
    send({'id': request['id'], **reply})

def receive(fd):
    data = os.read(fd, MIB)
    if not data:
        os._exit(0)  # Bakeoff has gone, and the kernel ends every process along with the first.
    inbox.extend(data)
    if b'\n' in data:
        *lines, inbox[:] = inbox.split(b'\n')
        for line in lines:
            answer(decode(line.decode(), 0)[0])

def protect():
    # Process 1 gets only the signals that it handles. Not being dumpable closes its memory and pipes to the rest.
    PR_SET_DUMPABLE = 4
    if os.getpid() != 1 or _ctypes.call_function(_ctypes.dlsym(_ctypes.dlopen(None), 'prctl'), (PR_SET_DUMPABLE, 0)):
        sys.exit('The supervisor cannot protect itself.')
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)

def lower(kind, value):
    hard = resource.getrlimit(kind)[1]
    resource.setrlimit(kind, (value if hard < 0 else min(value, hard),) * 2)

with open('/proc/self/oom_score_adj', 'wb', 0) as file:
    file.write(b'1000')  # If the machine runs out of memory, the sandbox goes before the model's server.
protect()
if limits['processCap']:
    lower(resource.RLIMIT_NPROC, limits['processCap'])
lower(resource.RLIMIT_FSIZE, int(limits['diskMiB'] * MIB))
lower(resource.RLIMIT_CORE, 0)
lower(resource.RLIMIT_NOFILE, 1024)
os.umask(0o022)
woken, wake = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
_signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
_signal.signal(_signal.SIGCHLD, lambda *_: None)
listen(woken, select.EPOLLIN, reap)
listen(0, select.EPOLLIN, receive)
TICK, checked, busy = 0.02, time.monotonic(), False
while True:
    for fd, _ in poller.poll(TICK if busy or jobs else -1):
        if fd in listeners:
            listeners[fd](fd)
    busy = True
    if time.monotonic() - checked >= TICK:
        busy, checked = enforce(), time.monotonic()
`;

/**
 * The Python program that is process 1 of every workspace. It takes requests as lines of JSON on its standard input and
 * answers on its standard output, with bytes as hex. It needs Python 3.8 or later.
 */
export const SUPERVISOR = START + FILES + WATCH + JOBS + BRIDGE + SERVE;
