/** How the supervisor joins a port on the sandbox's loopback to one Unix socket of the host. No command can end it. */
export const BRIDGE = String.raw`
MAX_LISTENERS = 512

def join(near, far):
    routes = ((far, near, bytearray()), (near, far, bytearray()))
    def move(_):
        for source, target, held in routes:
            try:
                while True:
                    if not held:
                        held += source.recv(1 << 18)
                    if not held:
                        raise EOFError
                    del held[:target.send(held)]
            except BlockingIOError:
                pass
            except (OSError, EOFError):
                forget(near.detach())
                return forget(far.detach())
    for end in (near, far):
        listen(end.fileno(), select.EPOLLIN | select.EPOLLOUT | select.EPOLLET, move)

def bridge(request):
    import _socket
    server = _socket.socket()
    server.setsockopt(_socket.IPPROTO_TCP, _socket.TCP_NODELAY, 1)
    server.bind(('127.0.0.1', request['port']))
    server.listen(128)
    def accept(_):
        try:
            near, far = _socket.socket(fileno=server._accept()[0]), _socket.socket(_socket.AF_UNIX)
            if len(listeners) < MAX_LISTENERS:
                far.connect(request['path'])
                join(near, far)
        except OSError:
            pass  # The connection closes as it goes out of scope.
    listen(server.fileno(), select.EPOLLIN, accept)
`;
