"""Read a wasm module's imports, exports and instructions. Anything unknown is an error."""

from collections.abc import Iterator
from typing import NamedTuple

from tinkerbook.author.faults import SetupError
from tinkerbook.author.runtime.wasm import read_number, section

I32_CONST, CALL = 0x41, 0x10
_IMPORTS, _GLOBALS = 2, 6
_FUNCTION, _TABLE, _MEMORY, _GLOBAL, _TAG = range(5)
_LOAD_WIDTHS = dict(enumerate([4, 8, 4, 8, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4], 0x28))
_BR_TABLE, _TYPED_SELECT, _F32_CONST, _F64_CONST, _END = 0x0E, 0x1C, 0x43, 0x44, 0x0B
# How many numbers follow each opcode. One with a prefix is listed as (prefix, number).
_NUMBERS_AFTER: dict[int | tuple[int, int], int] = {
    **dict.fromkeys([0, 1, 5, 0x0A, _END, 0x0F, 0x19, 0x1A, 0x1B, *range(0x45, 0xC5), 0xD1], 0),
    **dict.fromkeys([2, 3, 4, 6, 7, 8, 9, 0x0C, 0x0D, CALL, 0x12, 0x18, *range(0x20, 0x27)], 1),
    **dict.fromkeys([0x3F, 0x40, I32_CONST, 0x42, 0xD0, 0xD2], 1),
    **dict.fromkeys([0x11, 0x13, *range(0x28, 0x3F)], 2),
    **{(0xFC, n): count for n, count in enumerate([0] * 8 + [2, 1, 2, 1, 2, 1, 2, 1, 1, 1])},
}


class Instruction(NamedTuple):
    at: int
    opcode: int
    operand: int
    """The last number after the opcode: a constant's value, or the offset of a load or a store."""

    @property
    def bytes_loaded(self) -> int:
        return _LOAD_WIDTHS.get(self.opcode, 0)


def instructions(body: bytes) -> Iterator[Instruction]:
    groups, at = read_number(body, 0)
    for _ in range(groups):
        at = read_number(body, at)[1] + 1
    while at < len(body):
        start, opcode, operand = at, body[at], 0
        at, count = at + 1, _NUMBERS_AFTER.get(opcode)
        if opcode in (_BR_TABLE, _TYPED_SELECT):
            count, at = read_number(body, at)
            count += opcode == _BR_TABLE
        elif opcode in (_F32_CONST, _F64_CONST):
            count, at = 0, at + (4 if opcode == _F32_CONST else 8)
        elif count is None:
            which, at = read_number(body, at)
            if (count := _NUMBERS_AFTER.get((opcode, which))) is None:
                raise SetupError(
                    f"The wasm has an instruction that starts {body[start:at].hex(' ')}: "
                    "add it to tools/upgrade/instructions.py."
                )
        for _ in range(count):
            operand, at = read_number(body, at)
        yield Instruction(start, opcode, operand)


def i32_const(value: int) -> bytes:
    """For a value from 0 to 2**27, in four bytes of seven bits."""
    low = [value >> shift & 0x7F | 0x80 for shift in (0, 7, 14)]
    return bytes([I32_CONST, *low, value >> 21])


def call(function: int) -> bytes:
    return bytes([CALL]) + i32_const(function)[1:]


def imported_functions(module: bytes) -> list[str]:
    """Their names. A function's index counts these before the module's own."""
    count, at = read_number(module, section(module, _IMPORTS)[1].start)
    names = []
    for _ in range(count):
        for _ in ("module", "name"):
            size, at = read_number(module, at)
            name, at = module[at : at + size].decode(), at + size
        kind, at = module[at], at + 1
        if kind == _FUNCTION:
            names.append(name)
        if kind in (_TABLE, _GLOBAL, _TAG):
            at += 1  # Its type, or a tag's attribute.
        first, at = read_number(module, at)
        for _ in range(1 + first % 2 if kind in (_TABLE, _MEMORY) else 0):  # Its limits.
            at = read_number(module, at)[1]
    return names


def global_values(module: bytes) -> Iterator[int]:
    """Among them is the address of each piece of data that a library can link to."""
    count, at = read_number(module, section(module, _GLOBALS)[1].start)
    for _ in range(count):
        opcode = module[at + 2]
        value, at = read_number(module, at + 3)
        if module[at] != _END:
            raise SetupError("A global of the wasm is no plain number: extend `global_values`.")
        at += 1
        if opcode == I32_CONST:
            yield value
