"""Reading the files of a zip or a folder, without unpacking or changing anything."""

import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from purelin.errors import PurelinError, quoted

MAX_CLASS_BYTES = 2_000_000_000
MAX_CLASS_FILES = 100_000
MAX_STUDENT_BYTES = 100_000_000
MAX_STUDENT_FILES = 1_000
_CLUTTER = re.compile(
    r"(^|/)(\.[^/]+|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$[^/]*"
    r"|venv/([Ll]ib|lib64|share|etc|man|pyvenv\.cfg|\w+/activate_this\.py))(/|$)"
)
# Beginners save their work inside a virtual environment, even among its programs.
_OF_A_VENV = re.compile(r"(^|/)venv/($|(bin|Scripts|[Ii]nclude)/(?!.*\.(py|ipynb|md|txt|pdf)$))")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> Iterator[str]:
        """Relative paths. That of a folder ends in a slash."""
        for parent, folders, files in os.walk(self.path, onerror=_cannot_list):
            prefix = (Path(parent).relative_to(self.path).as_posix() + "/").removeprefix("./")
            folders[:] = [name for name in folders if not _CLUTTER.search(prefix + name)]
            for name in folders + files:
                is_folder = name in folders and not os.path.islink(os.path.join(parent, name))
                if not _clutter_in(path := prefix + name + "/" * is_folder):
                    yield path

    def read(self, name: str, limit: int) -> bytes:
        path = self.path / name
        try:
            if not stat.S_ISREG(path.lstat().st_mode):
                raise PurelinError(f"{quoted(name)} is a link or a device, and those are not read")
            with open(path, "rb") as file:
                return _within(limit, file, name)
        except OSError as error:
            raise PurelinError(f"cannot read {quoted(name)}: {error.strerror}") from None


class Zip:
    def __init__(self, file: Path | IO[bytes], label: str, most_bytes: int, most_files: int):
        """Refuses the whole archive if any entry is unsafe."""
        try:
            self.zip = zipfile.ZipFile(file)
        except (*_DAMAGE, OSError):
            raise PurelinError(f"{label} is not a zip file, or is damaged") from None
        entries = self.zip.infolist()
        if len(entries) > most_files:
            raise PurelinError(f"{label} holds more than the limit of {most_files:,} files")
        if sum(entry.file_size for entry in entries) > most_bytes:
            raise PurelinError(f"{label} unpacks to more than the limit of {most_bytes / 1e6:g} MB")
        self.entries: dict[str, zipfile.ZipInfo] = {}
        for entry in entries:
            name = re.sub(r"(?<![^/])\./+|(?<=/)/+", "", entry.filename.replace("\\", "/"))
            if fault := _fault(entry, name) or self._repeats(name):
                raise PurelinError(f"{label} is refused: {quoted(entry.filename)} {fault}")
            if clutter := _clutter_in(name):  # its folder stays, so that no student vanishes
                name = name[: clutter.end(1)]
            if name:
                self.entries[name] = entry

    def names(self) -> Iterator[str]:
        return iter(self.entries)

    def read(self, name: str, limit: int) -> bytes:
        try:
            with self.zip.open(self.entries[name]) as file:
                return _within(limit, file, name)
        except PurelinError:
            raise
        except (*_DAMAGE, OSError):
            raise PurelinError(f"{quoted(name)} is damaged inside the zip") from None

    def _repeats(self, name: str) -> str:
        return "is in it twice" if name in self.entries and not name.endswith("/") else ""


def open_download(path: Path) -> Folder | Zip:
    if path.is_dir():
        return Folder(path)
    if not path.exists():
        raise PurelinError(f"there is no {path}; give the download's zip, or a folder")
    if path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path):
        raise PurelinError(f"{path} is neither a zip nor a folder; give the folder that holds it")
    return Zip(path, str(path), MAX_CLASS_BYTES, MAX_CLASS_FILES)


def _clutter_in(path: str) -> re.Match[str] | None:
    return _CLUTTER.search(path) or _OF_A_VENV.search(path)


def _fault(entry: zipfile.ZipInfo, name: str) -> str:
    if re.search(r"^/|(^|/)([A-Za-z]:|\.\.(/|$))", name):
        return "points outside the archive"
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        return "is a link or a device"
    return "needs a password" if entry.flag_bits & 1 else ""


def _within(limit: int, file: IO[bytes], name: str) -> bytes:
    content = bytearray()
    while chunk := file.read(1 << 16):
        content += chunk
        if len(content) > limit:
            raise PurelinError(
                f"with {quoted(name)}, the submission is past the limit of "
                f"{MAX_STUDENT_BYTES / 1e6:g} MB"
            )
    return bytes(content)


def _cannot_list(error: OSError) -> None:
    raise PurelinError(f"cannot read {error.filename}: {error.strerror}")
