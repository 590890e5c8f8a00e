"""The two courses: chapters, ten-minute paths, practice and quizzes."""
