"""Work that kills its process, in a module that workers can import."""

import os

from exactsmatch.scoring.outcomes import score_graphs


def score_unless_fatal(plan, pred, gold):
    if any(concept.startswith("fatal") for concept in pred.concepts):
        os._exit(1)
    return score_graphs(plan, pred, gold)


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "done"
