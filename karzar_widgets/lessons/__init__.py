"""What each lesson is: its steps, trials and numbers. No HTML, and no learner's state."""
