"""As much of WebAssembly's binary format as it takes to find and replace functions and data."""

from collections.abc import Callable, Iterator

_PREAMBLE_BYTES = 8
_CODE, _DATA = 10, 11


def function_bodies(module: bytes) -> list[range]:
    count, at = read_number(module, section(module, _CODE)[1].start)
    bodies = []
    for _ in range(count):
        size, at = read_number(module, at)
        bodies.append(range(at, at := at + size))
    return bodies


def with_bodies_changed(module: bytes, change: Callable[[bytes], bytes]) -> bytes:
    bodies = function_bodies(module)
    code = b"".join(sized(change(module[body.start : body.stop])) for body in bodies)
    before, after = module[: code_header(module).start], module[bodies[-1].stop :]
    return before + header_for(len(bodies), len(code)) + code + after


def code_header(module: bytes) -> range:
    """The place of the code section's size and its count of functions."""
    size_at, content = section(module, _CODE)
    return range(size_at, read_number(module, content.start)[1])


def header_for(functions: int, code_bytes: int) -> bytes:
    count = _number(functions)
    return _number(len(count) + code_bytes) + count


def sized(body: bytes) -> bytes:
    return _number(len(body)) + body


def data_segments(module: bytes) -> Iterator[tuple[int, range]]:
    """Each one's address in memory and place in the module. A library's have no fixed address."""
    count, at = read_number(module, section(module, _DATA)[1].start)
    for _ in range(count):
        if module[at : at + 2] != b"\x00\x41":  # It is active, and placed by an i32.const.
            return
        address, at = read_number(module, at + 2)
        size, at = read_number(module, at + 1)
        yield address, range(at, at := at + size)


def section(module: bytes, wanted: int) -> tuple[int, range]:
    """The place of its size, and of its content."""
    at = _PREAMBLE_BYTES
    while True:
        size, start = read_number(module, at + 1)
        if module[at] == wanted:
            return at + 1, range(start, start + size)
        at = start + size


def read_number(module: bytes, at: int) -> tuple[int, int]:
    """An unsigned LEB128, and the place after it."""
    value = shift = 0
    while module[at] & 0x80:
        value |= (module[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
    return value | module[at] << shift, at + 1


def _number(value: int) -> bytes:
    rest, low = divmod(value, 0x80)
    return bytes([low | 0x80]) + _number(rest) if rest else bytes([low])
