"""Word embeddings, their biases, and the debiasing methods of Bolukbasi et al. 2016. Read the files in this order.

embedding, training           words as unit vectors, and how to make them (chapter 1)
analogies, evaluation         answering and generating analogies, and the benchmarks (chapter 2)
bias, lists                   the gender subspace, direct and indirect bias, and the paper's word lists (chapter 3)
hard                          neutralize and equalize (chapter 4)
soft                          soft debiasing (chapter 5)
association, probes, erasure  later work: WEAT, tests of what is left, INLP and LEACE (chapter 6)
audit, languages              every measure on one scorecard, in any language
"""

from .._hub import DownloadError
from ._loading.formats import save_vectors
from ._loading.sources import load
from ._loading.wordfiles import parse_word_sets, parse_words, read_word_sets, read_words
from .analogies import analogy, count_close_pairs, generate_analogies
from .association import Weat, weat
from .audit import Scorecard, remove_random_directions, scorecard
from .bias import Subspace, bias_subspace, direct_bias, indirect_bias, word_biases
from .embedding import Embedding, UnknownWordError
from .erasure import inlp, leace
from .evaluation import Score, analogy_accuracy, analogy_questions, similarity_score
from .hard import hard_debias
from .languages import AuditLists, audit_lists, require_english
from .lists import GenderLists, gender_lists, share_of_women, weat_lists
from .probes import cluster_accuracy, leaning_words, neighbour_shares, probe_accuracy
from .soft import SoftProblem, soft_debias
from .training import austen_sentences, count_embedding, train_glove, vocabulary

__all__ = [
    "AuditLists",
    "DownloadError",
    "Embedding",
    "GenderLists",
    "Score",
    "Scorecard",
    "SoftProblem",
    "Subspace",
    "UnknownWordError",
    "Weat",
    "analogy",
    "analogy_accuracy",
    "analogy_questions",
    "audit_lists",
    "austen_sentences",
    "bias_subspace",
    "cluster_accuracy",
    "count_close_pairs",
    "count_embedding",
    "direct_bias",
    "gender_lists",
    "generate_analogies",
    "hard_debias",
    "indirect_bias",
    "inlp",
    "leace",
    "leaning_words",
    "load",
    "neighbour_shares",
    "parse_word_sets",
    "parse_words",
    "probe_accuracy",
    "read_word_sets",
    "read_words",
    "remove_random_directions",
    "require_english",
    "save_vectors",
    "scorecard",
    "share_of_women",
    "similarity_score",
    "soft_debias",
    "train_glove",
    "vocabulary",
    "weat",
    "weat_lists",
    "word_biases",
]
