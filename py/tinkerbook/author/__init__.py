"""The half of the engine that runs on the author's machine."""
