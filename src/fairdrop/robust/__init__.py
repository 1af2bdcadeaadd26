"""Learning against an adversary who deletes features: FDROP, by Globerson and Roweis 2006."""

from .adversary import delete_random, delete_worst, objective, worst_case_hinge
from .datasets import Mails, digit_pair, digits, label_copy, spam
from .experiments import Curves, Split, candidates, compare, error_rates, fit_all, mean_interval, split, svm
from .fdrop import FDROP, CollapseWarning, NotConvergedWarning

__all__ = [
    "FDROP",
    "CollapseWarning",
    "Curves",
    "Mails",
    "NotConvergedWarning",
    "Split",
    "candidates",
    "compare",
    "delete_random",
    "delete_worst",
    "digit_pair",
    "digits",
    "error_rates",
    "fit_all",
    "label_copy",
    "mean_interval",
    "objective",
    "spam",
    "split",
    "svm",
    "worst_case_hinge",
]
