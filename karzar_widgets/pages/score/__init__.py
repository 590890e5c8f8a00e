"""The score sheet: table logs that are written entry by entry and kept in the browser."""
