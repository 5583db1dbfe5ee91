"""Compile one lesson: compute its values under Pyodide, and render it as HTML."""
