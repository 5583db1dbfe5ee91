"""Start Python from a small set of precompiled modules, and fetch the others when imported."""
