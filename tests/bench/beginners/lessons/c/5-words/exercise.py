from tinkerbook import Exercise

exercise = Exercise(time_limit=1)


@exercise.solution
def word_counts(text):
    """Return a dict from each word, in lower case, to its count.

    Words are separated by one or more spaces.
    """
    words = text.lower().split()
    return {word: words.count(word) for word in words}


word_counts.case("repeats", text="to be or not to be")
word_counts.case("capitals", text="The cat the THE")
word_counts.case("extra spaces", text=" a  cat at ")
word_counts.case("empty", text="")


@word_counts.generate
def _(rng):
    return {
        "text": " ".join(
            rng.choice(["a", "A", "cat", "Cat", "at", "the", "dog"])
            for i in range(rng.integer(1, 9))
        )
    }
