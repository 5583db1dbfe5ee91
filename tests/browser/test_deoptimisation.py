"""That Chrome still needs the `catch` of author/runtime/deoptimisation.py, and still heeds it."""

from support import chromium
from tinkerbook.author.runtime.deoptimisation import without_guesses
from tinkerbook.author.runtime.wasm import sized

# V8's own test functions, which the flag below allows.
STAYS_OPTIMISED = """(bytes) => {
    const { run } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes))).exports;
    const isOptimised = new Function("f", "return %IsTurboFanFunction(f)");
    for (let i = 0; i < 100; i++) run(0);
    new Function("f", "%WasmTierUpFunction(f)")(run);
    const before = isOptimised(run);
    run(1);
    return [before, isOptimised(run)];
}"""


def calling_through_a_table():
    """A module whose `run(n)` is a large function that calls the nth of two small ones."""
    run = bytes.fromhex("00" + "01" * 2000 + "2000 110000 0b")
    bodies = [bytes.fromhex("00 4101 0b"), bytes.fromhex("00 4102 0b"), run]
    sections = [
        (1, "03 6000017f 60017f017f 60017f00"),  # Types.
        (3, "03 00 00 01"),  # Functions.
        (4, "01 700002"),  # A table.
        (13, "01 0002"),  # A tag, for the catch to throw.
        (7, f"01 03{b'run'.hex()} 0002"),  # An export.
        (9, "01 00 41000b 02 00 01"),  # The table's entries.
        (10, "03" + b"".join(map(sized, bodies)).hex()),
    ]
    content = b"".join(bytes([kind]) + sized(bytes.fromhex(text)) for kind, text in sections)
    return b"\0asm\1\0\0\0" + content


def test_a_wrong_guess_discards_optimised_code_unless_it_has_a_catch(browser):
    plain = calling_through_a_table()
    flags = ["--js-flags=--allow-natives-syntax"]
    with browser.browser_type.launch(executable_path=chromium.headless(), args=flags) as own:
        page = own.new_page()
        assert page.evaluate(STAYS_OPTIMISED, [*plain]) == [True, False], "The catch is not needed."
        assert page.evaluate(STAYS_OPTIMISED, [*without_guesses(plain)]) == [True, True]
