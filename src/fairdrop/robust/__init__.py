"""Learning against an adversary who deletes features: FDROP, by Globerson and Roweis 2006.

Read the files in this order.

adversary                            the worst deletion, and the loss that it causes (chapter 7)
fdrop                                the classifier (chapter 8), whose fast solvers are in `_solvers`
datasets, scoring, experiments       the digits and the spam, and fair comparisons on them (chapter 9)
shared_deletion, selection, dropout  the extensions (chapter 10)
network                              a neural network with a certificate (chapter 14)
"""

import sys

from . import shared_deletion
from .adversary import delete_random, delete_worst, objective, worst_case_hinge, worst_margins
from .datasets import Mails, digit_pair, digits, label_copy, spam
from .dropout import DropoutSVM
from .experiments import Curves, Split, candidates, compare, fit_all, mean_interval, split, svm
from .fdrop import FDROP, CollapseWarning, NotConvergedWarning
from .network import FDROPNetwork
from .scoring import deletion_scorer, error_rates
from .selection import deletion_counts, information_gain
from .shared_deletion import SharedFit, fit_shared, worst_shared_deletion

# A pickle names the module of each class, and a SharedFit pickled by version 0.1 names this one.
sys.modules[f"{__name__}.shared"] = shared_deletion

__all__ = [
    "FDROP",
    "CollapseWarning",
    "Curves",
    "DropoutSVM",
    "FDROPNetwork",
    "Mails",
    "NotConvergedWarning",
    "SharedFit",
    "Split",
    "candidates",
    "compare",
    "delete_random",
    "delete_worst",
    "deletion_counts",
    "deletion_scorer",
    "digit_pair",
    "digits",
    "error_rates",
    "fit_all",
    "fit_shared",
    "information_gain",
    "label_copy",
    "mean_interval",
    "objective",
    "spam",
    "split",
    "svm",
    "worst_case_hinge",
    "worst_margins",
    "worst_shared_deletion",
]
