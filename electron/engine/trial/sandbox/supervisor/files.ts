/** The supervisor's file operations. */
export const FILES = String.raw`
ROOT = '/workspace'
MAX_READ, MAX_TEXT, MAX_SNAPSHOT_TEXT = 16 * MIB, MIB, 32 * MIB
PROBLEMS = {errno.ENOENT: 'missing', errno.EISDIR: 'folder', errno.ENOTDIR: 'not-folder', errno.ENXIO: 'special',
            errno.ENOSPC: 'full', errno.EFBIG: 'full', errno.EACCES: 'denied'}
KINDS = {stat.S_IFREG: 'file', stat.S_IFDIR: 'folder', stat.S_IFLNK: 'link'}
stamps = {}

class Refusal(Exception):
    pass

def open_inside(path, flags):
    # Links are resolved first and none is followed afterwards, so swapping one in between gains nothing.
    real = os.path.realpath(os.path.join(ROOT, path))
    if not (real + '/').startswith(ROOT + '/'):
        raise Refusal('outside')
    *folders, name = real[len(ROOT) + 1:].split('/')
    parent = os.open(ROOT, os.O_PATH)
    try:
        for folder in folders:
            if flags & os.O_CREAT and not os.access(folder, os.F_OK, dir_fd=parent):
                os.mkdir(folder, dir_fd=parent)
            parent, above = os.open(folder, os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent), parent
            os.close(above)
        return os.open(name or '.', flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o644, dir_fd=parent)
    finally:
        os.close(parent)

def open_file(path, mode):
    fd = open_inside(path, os.O_RDONLY if mode == 'rb' else os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    kind = KINDS.get(stat.S_IFMT(os.fstat(fd).st_mode))
    if kind != 'file':
        os.close(fd)
        raise Refusal(kind or 'special')
    return open(fd, mode)

def read_file(request):
    with open_file(request['path'], 'rb') as file:
        content = file.read(MAX_READ + 1)
    if len(content) > MAX_READ:
        raise Refusal('too-large')
    return content.hex()

def write_file(request):
    with open_file(request['path'], 'wb') as file:
        file.write(bytes.fromhex(request['content']))

def entries(path):
    fd = open_inside(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        found = []
        for name in sorted(os.listdir(fd)):
            try:
                info = os.lstat(name, dir_fd=fd)
                kind = KINDS.get(stat.S_IFMT(info.st_mode), 'other')
                found.append((name, kind, info, os.readlink(name, dir_fd=fd) if kind == 'link' else None))
            except OSError:
                pass  # Removed since the listing.
        return found
    finally:
        os.close(fd)

def list_folder(request):
    return [{'name': name, 'kind': kind, 'bytes': info.st_size} for name, kind, info, _ in entries(request['path'])]

def walk():
    folders = ['']
    for folder in folders:
        try:
            for name, kind, info, link in entries(folder):
                if kind == 'folder' and len(folder) < 1024:
                    folders.append(folder + name + '/')
                elif kind in ('file', 'link'):
                    yield folder + name, info, link
        except (OSError, Refusal):
            pass  # Removed or closed to its owner.

def describe(path, size, link, with_hash, with_text):
    from hashlib import sha256
    digest, text = sha256(os.fsencode(link or '')), None
    try:
        if link is None:
            if not with_hash:
                raise Refusal('too-large')
            with open_file(path, 'rb') as file:
                content = b''
                for _ in range(0, size, MAX_TEXT):
                    content = file.read(MAX_TEXT)
                    digest.update(content)
            if with_text and b'\0' not in content:
                text = content.decode()
    except UnicodeDecodeError:
        pass
    except (OSError, Refusal):
        digest = sha256(b'unread %d' % size)
    return {'text': text, 'link': link, 'sha256': digest.hexdigest(), 'bytes': size}

def snapshot(request):
    # An unchanged file is sent as None. Timestamps are coarse, so a very recent one proves nothing.
    global stamps
    before, stamps, found, settled = stamps, {}, [], time.time() - 0.02
    # Sparse files and hard links can add up to far more than the disk holds.
    hash_left, text_left = 2 * limits['diskMiB'] * MIB, MAX_SNAPSHOT_TEXT
    for path, info, link in walk():
        size = info.st_size
        with_hash, with_text = size <= hash_left, size <= min(MAX_TEXT, text_left)
        hash_left -= size * with_hash
        text_left -= size * with_text
        stamp = (info.st_ino, info.st_ctime_ns, size, with_hash, with_text)
        found.append((path, None if before.get(path) == stamp else describe(path, size, link, with_hash, with_text)))
        if info.st_ctime < settled:
            stamps[path] = stamp
    return sorted(found)
`;
