"""Find the interpreter's large tables that no lab needs, and the functions that read them.

Zeros in a table do not trap, so a table may leave the light half only with all its readers. Each
program below uses every entry of some tables. It runs on a wasm that notes what it loads, so only
stretches that it was seen to read are zeroed. These tables are `static` in C, so their readers are
in one source file, and the linker keeps a file's functions together. All from the first reader to
the last are left out, with any other function whose code has the address of one of the tables.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from tinkerbook.author.faults import SetupError
from tinkerbook.author.runtime.host import Host
from tinkerbook.author.runtime.wasm import data_segments, function_bodies, with_bodies_changed

from .instructions import (
    I32_CONST,
    call,
    global_values,
    i32_const,
    imported_functions,
    instructions,
)
from .replay import INTERPRETER, Modules, replay
from .visits import running

_PRELUDE = """
from zlib import crc32
CHARACTERS = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x30000), *range(0xE0000, 0xE0200)]))
PAIRS = [bytes([first, second]) for first in range(0x81, 0xFF) for second in range(0x30, 0xFF)]
"""
_CODEC = """
text = CHARACTERS.encode({0!r}, "ignore")
every = b"  ".join([text, *PAIRS, *(b"\\x8f" + pair for pair in PAIRS)])
print(crc32(text), crc32(every.decode({0!r}, "ignore").encode()))
"""
_CODECS = """gb2312 gbk gb18030 hz big5 cp950 big5hkscs euc_kr cp949 johab euc_jp cp932 shift_jis
euc_jis_2004 shift_jis_2004 iso2022_kr iso2022_jp_2 iso2022_jp_2004"""
_NAMES = """
import unicodedata
names = list(filter(None, (unicodedata.name(each, "") for each in CHARACTERS)))
print(crc32("".join([*names, *map(unicodedata.lookup, names)]).encode()))
"""
_ICONV = """
from ctypes import CDLL, addressof, byref, c_size_t, create_string_buffer
libc, given = CDLL(None), create_string_buffer({text})
converter, out = libc.iconv_open({target!r}, {source!r}), create_string_buffer(4 * len(given))
source, left, target, room = places = [
    *map(c_size_t, [addressof(given), len(given) - 1, addressof(out), len(out)])
]
while libc.iconv(converter, *map(byref, places)) < 0 and left.value > 2:
    source.value, left.value = source.value + 2, left.value - 2
print(crc32(out.raw))
"""
_EUC_PAIRS = 'b"".join(pair for pair in PAIRS if min(pair) > 0xA0)'
_CONVERSIONS = [
    (b"gbk", b"utf-8", 'b"".join(PAIRS)'),
    (b"big5", b"utf-8", 'b"".join(PAIRS)'),
    (b"euc-kr", b"utf-8", _EUC_PAIRS),
    (b"euc-jp", b"utf-8", _EUC_PAIRS),
    (b"utf-8", b"euc-jp", "CHARACTERS[0x80:0xF800].encode()"),
]

PROGRAMS = {
    "the East Asian codecs": [_PRELUDE + _CODEC.format(name) for name in _CODECS.split()],
    "the names of characters": [
        _PRELUDE + _NAMES,
        'print("é中".encode("ascii", "namereplace"))',
        'import unicodedata; print(unicodedata.lookup("snowman"), eval(r\'"\\N{COMET}"\'))',
    ],
    "iconv": [
        _PRELUDE + _ICONV.format(source=source, target=target, text=text)
        for source, target, text in _CONVERSIONS
    ],
}

# The programs never call this import, which takes two integers and returns one.
_BORROWED_IMPORT = "__syscall_fchmod"
# A table has entries that nothing reads. Stretches that were read are joined across such gaps.
_LONGEST_GAP = 256
_SMALLEST_TABLE = 8192
# Readers that lie further apart than this many functions are taken to be from different files.
_FURTHEST_NEIGHBOUR = 20


@dataclass
class Tables:
    addresses: list[range]
    readers: set[int]


def find_tables(modules: Modules, used: set[int], host: Host) -> dict[str, Tables]:
    """`used` has the interpreter's functions that labs call."""
    module = modules[INTERPRETER]
    size = max(address + len(place) for address, place in data_segments(module))
    noting, loads = _noting_loads(module, used)
    mentions = _mentions(module, size)
    found = {}
    for name, programs in PROGRAMS.items():
        replayed = replay(
            [running(name, programs, host)],
            {**modules, INTERPRETER: noting},
            note_loads={"name": _BORROWED_IMPORT, "below": size},
        )
        replayed.refuse_failures(f"while {name} were being looked for")
        read: dict[int, set[int]] = defaultdict(set)
        for number, addresses in replayed.addresses.items():
            function, offset, width = loads[int(number)]
            read[function].update(at + offset + n for at in addresses for n in range(width))
        readers = _source_file(read, size)
        own = set().union(*(read[function] for function in readers))
        others = set().union(*(read[function] for function in read.keys() - readers))
        addresses_read = _long_stretches(own, size, others)
        inside = {address for stretch in addresses_read for address in stretch}
        if not inside or not inside.isdisjoint(global_values(module)):
            raise _refusal(name, "are exported" if inside else "were not found")
        known = inside & set().union(*(mentions[function] for function in readers))
        known.discard(sys.maxunicode)  # All code for text has this number, and not as an address.
        readers |= {function for function, each in enumerate(mentions) if each & known}
        if needed := readers & used:
            raise _refusal(name, f"may be read by function {min(needed)}, which labs call")
        found[name] = Tables(addresses_read, readers)
    return found


def _refusal(name: str, cause: str) -> SetupError:
    return SetupError(
        f"The tables of {name} {cause}, so they cannot be left out. Correct their programs in "
        "tools/upgrade/tables.py, or delete those, which makes every first visit larger."
    )


def _noting_loads(module: bytes, used: set[int]) -> tuple[bytes, list[tuple[int, int, int]]]:
    """The unused functions note their loads. Returns each load's function, offset and width too."""
    imports = imported_functions(module)
    if _BORROWED_IMPORT not in imports:
        raise SetupError(
            f"The wasm lacks {_BORROWED_IMPORT}: name another in tools/upgrade/tables.py."
        )
    note, functions = call(imports.index(_BORROWED_IMPORT)), count()
    loads: list[tuple[int, int, int]] = []

    def parts(body: bytes) -> Iterator[bytes]:
        function, done = next(functions), 0
        for each in () if function in used else instructions(body):
            if each.bytes_loaded:
                yield body[done : each.at] + i32_const(len(loads)) + note
                loads.append((function, each.operand, each.bytes_loaded))
                done = each.at
        yield body[done:]

    return with_bodies_changed(module, lambda body: b"".join(parts(body))), loads


def _mentions(module: bytes, size: int) -> list[set[int]]:
    """The numbers in each function's code that could be addresses of data."""
    return [
        {
            each.operand
            for each in instructions(module[body.start : body.stop])
            if (each.opcode == I32_CONST or each.bytes_loaded) and each.operand < size
        }
        for body in function_bodies(module)
    ]


def _source_file(read: dict[int, set[int]], size: int) -> set[int]:
    """Of the groups of neighbouring functions that read long stretches, the one that read most."""
    stretches = _long_stretches(set().union(*read.values()), size, set())
    inside = {address for stretch in stretches for address in stretch}
    groups: list[list[int]] = []
    for function in sorted(each for each in read if not inside.isdisjoint(read[each])):
        if not groups or function - groups[-1][-1] > _FURTHEST_NEIGHBOUR:
            groups.append([])
        groups[-1].append(function)
    if not groups:
        return set()
    largest = max(groups, key=lambda group: sum(len(read[function]) for function in group))
    return set(range(largest[0], largest[-1] + 1))


def _long_stretches(read: set[int], size: int, others: set[int]) -> list[range]:
    """A stretch never includes an address in `others`, which belongs to another source file."""
    marks = bytes(2 if address in others else address in read for address in range(size))
    stretches = re.finditer(rb"\x01+(?:\x00{1,%d}\x01+)*+" % _LONGEST_GAP, marks)
    return [range(*each.span()) for each in stretches if len(each[0]) >= _SMALLEST_TABLE]
