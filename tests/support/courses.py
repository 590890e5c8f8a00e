from karzar_widgets.courses.syllabus import chapters


def exercise_route(book, chapter, exercise):
    ids = [screen.get("id") for screen in chapters(book)[chapter].screens]
    return f"/learn/{book}/{chapter}?at={ids.index(exercise)}"
