"""The walk through ideas and questions, which the courses and a teacher's quiz both show."""
