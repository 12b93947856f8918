"""What runs in a published page, on Pyodide."""
