"""The labs. The editors, and their templates, know nothing of the page that shows them."""
