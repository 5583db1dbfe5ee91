"""The half of the engine that runs under Pyodide. It never imports the author's half."""
