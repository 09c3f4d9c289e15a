"""Reading a file within a size limit, and writing one so that it is either whole or untouched."""

import io
import os
import stat
from pathlib import Path
from typing import BinaryIO

from perceptron_model.errors import LabError
from perceptron_model.text import plain

MAX_FILE_BYTES = 128_000_000
PIECE_BYTES = 1 << 20
SAVED_WORK_ROOM = 4  # saved work spells out every digit, so it may be this many times the size of its data file


class AlreadyExists(LabError):
    """The file would have been replaced."""


def read_file(path: str | Path) -> bytes:
    try:
        with open(os.path.expanduser(path), "rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            check_size(size, str(path))
            return stream.read() if size else read_stream(stream, str(path))
    except OSError as error:
        raise failure("read", path, error) from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """A pipe does not say how much is coming, so it is measured as it is read."""
    content = io.BytesIO()
    while piece := stream.read(PIECE_BYTES):
        content.write(piece)
        check_size(content.tell(), name)
    return content.getvalue()


def size_limit(name: str) -> int:
    return MAX_FILE_BYTES * (SAVED_WORK_ROOM if name.lower().endswith(".toml") else 1)


def check_size(size: int, name: str) -> None:
    if size > (limit := size_limit(name)):
        raise LabError(f"{plain(name)} is too large: the limit is {limit // 10**6:,} MB")


def check_writable(path: str | Path, *, replace: bool) -> Path:
    """Refuse now what `write_file` would refuse later. Gives the file itself, at the end of any links."""
    target, name = Path(os.path.realpath(os.path.expanduser(path))), plain(str(path))
    if os.path.isdir(target) or str(path).endswith(("/", os.sep)):
        raise LabError(f"cannot write {name}: it is a folder")
    if os.path.exists(target):
        if not target.is_file():
            raise LabError(f"cannot write {name}: it is not an ordinary file")
        if not replace:
            raise AlreadyExists(f"{name} already exists")
        if not os.access(target, os.W_OK):
            raise LabError(f"cannot write {name}: it is read-only")
    if not os.path.isdir(target.parent):
        raise LabError(f"cannot write {name}: its folder does not exist")
    if not os.access(target.parent, os.W_OK):
        raise LabError(f"cannot write {name}: its folder is read-only")
    return target


def write_file(path: str | Path, text: str, *, replace: bool) -> None:
    """Write a draft beside the file, then give it the file's name in one step."""
    target = check_writable(path, replace=replace)
    draft = target.with_name(f".perceptron-{os.urandom(6).hex()}.tmp")
    try:
        try:
            with open(draft, "xb") as stream:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                stream.write(text.encode(errors="replace"))
                stream.flush()
                os.fsync(stream.fileno())
            if replace:
                draft.replace(target)
            else:
                name_unless_taken(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise AlreadyExists(f"{plain(str(path))} already exists") from None
    except OSError as error:
        raise failure("write", path, error) from None


def name_unless_taken(draft: Path, target: Path) -> None:
    """Another program may have made the file since it was checked. Unlike renaming, linking fails if so."""
    try:
        os.link(draft, target)
    except OSError:  # also where there are no links, as on a memory stick
        target.touch(exist_ok=False)
        draft.replace(target)


def failure(verb: str, path: str | Path, error: OSError) -> LabError:
    return LabError(f"cannot {verb} {plain(str(path))}: {(error.strerror or str(error)).lower()}")
