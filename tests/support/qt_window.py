"""An empty window of the Chromium inside PySide6, which `engines.py` drives through its debugging port."""

from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

application = QApplication([])
view = QWebEngineView()
view.resize(1280, 720)
view.load("about:blank")
view.show()
application.exec()
