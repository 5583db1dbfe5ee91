"""Fetch Pyodide and NumPy, repack them for a fast start, and run them under Node."""
