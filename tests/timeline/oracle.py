"""What a record comes to, worked out the slow and plain way: from all of it, with no checkpoint."""

from domain.timeline.standing import events_of, rewind_of


def standing(record):
    """In one audience's numbering."""
    played, path = [], []
    for commit in record:
        if rewind := rewind_of(commit):
            path = [each for each in path if each.position <= rewind.back_to]
            path += [
                each
                for each in played
                for span in rewind.restored
                if span.first <= each.position <= span.last
            ]
        else:
            played.append(commit)
            path.append(commit)
    return path


def views_of(reducer, record):
    return reducer.evolve_views(reducer.start, events_of(standing(record)))
