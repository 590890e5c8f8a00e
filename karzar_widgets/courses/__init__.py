"""The courses' chapters and questions, and a learner's progress. No HTML."""
