"""The whole app as static files. Python runs in the browser, under Pyodide in a worker."""
