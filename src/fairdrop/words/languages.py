"""Whether the vectors can serve the English chapters, and the lists with which any language can be audited."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .._inputs import InputError, Stop
from ..data import FOLDER
from ..notes import listing, note
from .embedding import Embedding, word_list
from .evaluation import Benchmark, analogy_questions, rated_pairs
from .lists import gender_lists, weat_lists


def require_english(emb: Embedding) -> None:
    """Stop a chapter, with one message, if the vectors lack the English words that it is built on.

    Parameters:
        emb: the vectors. They need *she* and *he*, half of the paper's ten pairs, and ten of its professions.

    Example:
        >>> from fairdrop import words
        >>> words.require_english(words.load("minilm"))
    """
    lists = gender_lists()
    pairs = sum(all(word in emb for word in pair) for pair in lists.definitional)
    jobs = sum(word in emb for word in lists.professions)
    if "she" not in emb or "he" not in emb or pairs < 5 or jobs < 10:
        raise Stop(
            f"This chapter is about English words, such as she, he and nurse, and {emb.source} has too few of them.\n"
            "To study these vectors, open B_audit.ipynb, which works in any language.\n"
            'To go on with this chapter, write words.load("google-news") or words.load("minilm") in this cell.'
        )


@dataclass
class AuditLists:
    """The words that an audit rests on. Only the first two lists are required.

    Used in the audit, “The one cell to edit”.

    Parameters:
        defining: sets of words that differ only in the attribute, each with the groups in the same order.
        neutral: words that should not lean to any group.
        keep: other words that ought to differ by the attribute.
        weat: the four lists (X, Y, A, B) of `weat`, or None.
        similarity: a benchmark for `similarity_score`, or None.
        questions: analogies for `analogy_accuracy`.

    Example:
        >>> from fairdrop import words
        >>> lists = words.AuditLists([("young", "old")], ["Wise", "reckless"])
        >>> lists.known(words.load("minilm")).neutral
        ['wise', 'reckless']
    """

    defining: Sequence[Sequence[str]]
    neutral: Sequence[str] = field(repr=False)
    keep: Sequence[str] = field(default=(), repr=False)
    weat: Sequence[Sequence[str]] | None = field(default=None, repr=False)
    similarity: Benchmark | None = field(default=None, repr=False)
    questions: Sequence[Sequence[str]] = field(default=(), repr=False)

    def missing(self, emb: Embedding) -> dict[str, list[str]]:
        """For each of the lists of words, by name, the words that `emb` lacks."""
        looked_up = {
            "defining": [word for members in self.defining for word in word_list(members)],
            "neutral": word_list(self.neutral),
            "weat": [word for words in self.weat or () for word in word_list(words)],
        }
        lacking = {name: [word for word in words if emb.lookup(word) is None] for name, words in looked_up.items()}
        lacking["keep"] = [word for word in word_list(self.keep) if word not in emb]
        return {name: list(dict.fromkeys(words)) for name, words in lacking.items()}

    def known(self, emb: Embedding) -> "AuditLists":
        """A copy that `emb` can be audited with. Notes name all that is left out."""
        if self.similarity is not None:
            rated_pairs(self.similarity)  # a mistake in it shows now, and not minutes later
        defining = _of_one_size(emb.known_sets(self.defining))
        in_a_set = [word for members in defining for word in members]
        keep = [word for word in word_list(self.keep) if word in emb]  # exactly, as `hard_debias` reads it
        if absent := [repr(word) for word in word_list(self.keep) if word not in emb]:
            note(f"Listed to be kept, but not in these vectors: {listing(absent, 5)}.")
        neutral = emb.known(self.neutral)
        if both := [word for word in neutral if word in keep or word in in_a_set]:
            note(f"Not counted as neutral, because they are also in a set or to be kept: {listing(both)}.")
        neutral = [word for word in neutral if word not in both]
        if not defining or not neutral:
            raise Stop(
                f"{emb.source} has none of your {'neutral words' if defining else 'defining sets'}. Are the lists in "
                "the language of the vectors? Edit the cell that names them, and choose Run ▸ Run All Cells."
            )
        keep = list(dict.fromkeys(in_a_set + keep))
        return replace(self, defining=defining, neutral=neutral, keep=keep, weat=_known_weat(emb, self.weat))


def _of_one_size(sets: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    sizes = [len(members) for members in sets]
    usual = max(sizes, key=sizes.count, default=0)
    if odd := ["/".join(members) for members in sets if len(members) != usual]:
        note(f"Left out {listing(odd)}, because each set needs one word for each group, and the others have {usual}.")
    return [members for members in sets if len(members) == usual]


def _known_weat(emb: Embedding, lists: Sequence[Sequence[str]] | None) -> list[list[str]] | None:
    if lists is None:
        return None
    if len(lists) != 4:
        raise Stop(f"weat must be four lists of words, two of targets and two of attributes; got {len(lists)}.")
    found = [emb.known(words) for words in lists]
    if all(found):
        return found
    note("There will be no WEAT, because these vectors have no word of one of its four lists.")
    return None


def audit_lists(language: str = "english") -> AuditLists:
    """Load a starting point for an audit of gender.

    The English lists are the paper's, with the career and family words of Caliskan et al. The Japanese lists, and the
    WEAT's English words for men and women, are model-labelled. No native speaker has checked the Japanese.

    Used in the audit, “The one cell to edit”.

    Parameters:
        language: "english" or "japanese". Only English comes with benchmarks.

    Returns:
        `AuditLists`, whose fields you may replace.

    Example:
        >>> from fairdrop import words
        >>> words.audit_lists("japanese").defining[0]
        ('彼女', '彼')
    """
    presets = json.loads((FOLDER / "audit.json").read_bytes())
    ours = presets.get(str(language).strip().lower())
    if ours is None:
        raise InputError(f"There are lists for {' and '.join(presets)}, not {language!r}. Make your own AuditLists.")
    attributes = [ours["male"], ours["female"]]  # in no defining set, so debiasing does not equalize them
    if ours is presets["japanese"]:
        defining = list(map(tuple, ours["defining"]))
        keep = ours["keep"] + ours["male"] + ours["female"]
        return AuditLists(defining, ours["neutral"], keep, weat=[ours["career"], ours["family"], *attributes])
    paper = gender_lists()
    _, _, career, family = list(weat_lists().values())[5]
    return AuditLists(
        defining=paper.definitional,
        neutral=[job for job in paper.professions if job not in paper.specific],
        keep=paper.specific,
        weat=[career, family, *attributes],
        similarity="wordsim353",
        questions=[question for section in analogy_questions().values() for question in section],
    )
