"""Advice on an error. It names a cause only after it has seen that cause in the real values."""
