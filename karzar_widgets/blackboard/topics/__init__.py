"""The pages of the lessons that have stages of their own."""
