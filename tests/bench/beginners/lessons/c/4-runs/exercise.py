from tinkerbook import Exercise

exercise = Exercise(time_limit=1)


@exercise.solution
def compress(text):
    """Write each run of a letter as the letter, then its length.

    "aaabcc" becomes "a3b1c2".
    """
    result = ""
    while text:
        rest = text.lstrip(text[0])
        result += text[0] + str(len(text) - len(rest))
        text = rest
    return result


compress.case("three runs", text="aaabcc")
compress.case("a letter returns", text="aabaaa")
compress.case("one letter", text="z")
compress.case("empty", text="")


@compress.generate
def _(rng):
    return {
        "text": "".join(
            rng.choice(["a", "b", "c", "d"]) * rng.integer(1, 5) for i in range(rng.integer(1, 6))
        )
    }
