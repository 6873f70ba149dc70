"""A plan that kills its process, in a module that workers can import."""

import os

from exactsmatch.scoring.plan import Plan


class FatalPlan(Plan):
    def score(self, pred, gold):
        if any(concept.startswith("fatal") for concept in pred.concepts):
            os._exit(1)
        return super().score(pred, gold)


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "done"
