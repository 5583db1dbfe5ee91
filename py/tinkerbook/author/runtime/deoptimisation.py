"""Keep Chrome from optimising Python's large functions again and again.

V8 guesses where each indirect call goes, and throws a function's optimised code away when a guess
is wrong, up to ten times. The interpreter's loop takes a fifth of a second to optimise, and every
guess about it is wrong. V8 keeps the code of a function that has a `catch`, so these each get one.
"""

from .wasm import read_number, with_bodies_changed

_LARGE_BYTES = 2000
# try (if 0 (throw 0 of tag 0)) catch_all
_IDLE_CATCH = bytes.fromhex("0640 4100 0440 4100 0800 0b 19 0b")


def without_guesses(module: bytes) -> bytes:
    return with_bodies_changed(module, _with_a_catch)


def _with_a_catch(body: bytes) -> bytes:
    if len(body) < _LARGE_BYTES:
        return body
    groups, at = read_number(body, 0)
    for _ in range(groups):  # Each group of locals is a count and a type of one byte.
        at = read_number(body, at)[1] + 1
    return body[:at] + _IDLE_CATCH + body[at:]
