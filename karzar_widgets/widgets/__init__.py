"""The ipywidgets that people import, and the bridge that shows a page in the browser."""
