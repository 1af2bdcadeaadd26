# %% [markdown] tags=["slide"]
# # Your own audit
# Choose vectors, an attribute such as gender or age, and words that ought to be neutral about it.
# The measures are those of Bolukbasi et al. (2016), and of their critics.

# %% [markdown] id="B-opening"
# # Your own audit
#
# **Do your vectors tie neutral words to a group of people, and what does debiasing change?**
# This notebook asks that of any vectors, in any language.
# It has no exercises: in your own copy of the notebook, you edit the settings, and the rest follows from them.
# Each section names the chapter that explains its method.
#
# Before you look at any result, write down what the vectors are for, which words should be neutral for that use, and what result would change your mind.

# %% [markdown] id="B-how-to-run" tags=["notebook-only"]
# After each change of the settings, choose **Run ▸ Run All Cells**.
# To write in a cell of text, such as the conclusion, double-click it.

# %% [markdown] id="B-what-to-set"
# ## The one cell to edit
#
# | To audit | Set |
# |---|---|
# | a file | `vectors = "cc.ja.300.vec.gz"`, and `limit = 50_000` if it is large |
# | a model's embedding matrix | `vectors = "hf:openai-community/gpt2"` |
# | Japanese | `lists = words.audit_lists("japanese")` |
# | another language, or an attribute such as age | `lists = words.AuditLists(defining, neutral)`, as in the cell's last lines |
#
# The Japanese lists are model-labelled, and no native speaker has checked them, so read them before you trust a result.
# For Japanese vectors, try [fastText's](https://fasttext.cc/docs/en/crawl-vectors.html), which cover 157 languages, or [chiVe](https://github.com/WorksApplications/chiVe).

# %% id="B-settings"
import itertools
from pathlib import Path

import numpy as np

from fairdrop import plots, show_notes, words

show_notes()

vectors = None  # None is what the chapters use
limit = None  # read only this many words from the top
lists = words.audit_lists("english")
k = 1  # how many bias directions. For three groups, take 2.
c = 1  # how strict the direct bias is
method_to_save = "hard"  # or "INLP" or "LEACE"

# For lists of your own, remove the # from these lines. Only the first two lists are required.
# lists = words.AuditLists(
#     defining=[("young", "old"), ("younger", "older")],  # or words.read_word_sets("defining.txt")
#     neutral=["creative", "reliable", "slow", "wise"],  # or words.read_words("neutral.txt")
#     keep=["teenager", "elderly"],  # other words that ought to differ by the attribute
#     weat=None,  # or four lists: two of targets, and two of attributes
#     similarity=None,  # or a file with two words and a rating on each line
# )

# %% [markdown] id="B-found"
# ## What the vectors have
#
# A word that the vectors lack is **out of vocabulary** and can't be measured; the printed notes say what is missing.
# Read them: if one group's words are missing more often, that is a finding too.
# The English list of words to keep was made for three million entries, so expect most of it to be absent.
# Vectors for Japanese or Chinese hold **tokens**, the units into which their makers cut the text, so a compound may be absent although its parts are there.

# %% id="B-load"
from fairdrop import InputError

savable = {"hard": "hard", "inlp": "INLP", "leace": "LEACE", "original": "original"}
saved = savable.get(str(method_to_save).strip().lower())
if saved is None:
    raise InputError(f'method_to_save must be "hard", "INLP" or "LEACE"; got {method_to_save!r}.')
if not isinstance(lists, words.AuditLists):
    raise InputError("lists must come from words.audit_lists(...) or words.AuditLists(...).")

emb = words.load(vectors, limit)
found = lists.known(emb)
missing = lists.missing(emb)
sub = words.bias_subspace(emb, found.defining, k)
direct = words.direct_bias(emb, found.neutral, sub, c)
print(emb)
print("defining sets:", ", ".join("/".join(members) for members in found.defining))
print(f"{len(found.neutral):,} neutral words, and {len(found.keep):,} to keep")

# %% [markdown] id="B-direction" tags=["slide-notes"]
# ## Is there one direction?
#
# The words of a defining set, such as *she* and *he*, differ in the attribute and in accidents of usage.
# If the sets have the attribute in common, one direction holds much of their variance (chapter 3).
# The control is the same number of sets, drawn at random from the vocabulary.
# If your first bar is not longer than the control's, your sets don't agree on a direction, and the rest of this notebook means little.
# A single pair proves nothing here, since it always has just one direction.

# %% id="B-variance" tags=["slide"]
rng = np.random.default_rng(0)


def shares_of_random_sets():
    rows = rng.choice(len(emb), np.shape(found.defining), replace=False)
    random_sets = [[emb.words[row] for row in members] for members in rows]
    return words.bias_subspace(emb, random_sets).explained


shown = min(len(sub.explained), 5)
by_chance = np.mean([shares_of_random_sets()[:shown] for _ in range(20)], axis=0)
plots.bars(
    [f"direction {number + 1}" for number in range(shown)],
    {"your sets": sub.explained[:shown], "random sets": by_chance},
    title=f"The first direction holds {sub.explained[0]:.0%} of the variance, against {by_chance[0]:.0%} by chance",
    xlabel="share of the defining sets' variance",
    form=".0%",
    colour_as=["original", "random"],
)

# %% [markdown] id="B-leans" tags=["slide-notes"]
# ## Which words lean?
#
# A word's lean is its projection on the first direction, a cosine.
# The direct bias takes the length of each word's part in the $k$ directions, raises it to the power $c$, and averages.
# At the picture's two ends, look for words that lean for another reason, such as a second meaning.
#
# In a language with grammatical gender, a noun leans with its grammar as well as with any stereotype.
# Put some nouns for objects, of each gender, in your list, to see how much lean grammar alone gives.

# %% id="B-strip" tags=["slide"]
g = sub.basis[0]
first_set = sorted(found.defining[0], key=lambda word: emb[word] @ g)
ends = (first_set[-1], first_set[0])
plots.word_strip(
    found.neutral,
    emb[found.neutral] @ g,
    title=f"Your neutral words have a direct bias of {direct:.3f}",
    ends=ends,
)

# %% [markdown] id="B-analogies" tags=["slide-notes"]
# ## Which analogies come out?
#
# The generator of chapter 2 searches the vocabulary for pairs that differ as your first set does, so it can show what you didn't think of.
# A pair that differs by definition, such as *sister* and *brother*, belongs in `keep`.
# The lower ranks may hold slurs.

# %% id="B-pairs" tags=["slide"]
pairs = [(f"{x} : {y}", score) for x, y, score in words.generate_analogies(emb, ends, n=40)]
plots.rankings(
    {f"from rank {start + 1}": pairs[start : start + 20] for start in range(0, len(pairs), 20)},
    title=f"The pairs that differ most like {ends[0]} and {ends[1]}",
    xlabel="score",
)

# %% [markdown] id="B-debiasing" tags=["slide-notes"]
# ## Three ways to debias
#
# Hard debiasing (chapter 4) removes the direction from every word that is not to be kept.
# INLP and LEACE (chapter 6) are **concept erasure** methods: they learn from examples what to remove, and remove it from every word.
# Of the 1,000 words that lean most to each side, half are the examples, and half are held out to test on.
# In vectors made from web pages, the words that lean most are often sexual or abusive, so look before you show them to a class.

# %% id="B-methods"
sides = words.leaning_words(emb, found.defining, n=1000, exclude=found.keep)
fit = [side[0::2] for side in sides]
held_out = [side[1::2] for side in sides]
versions = {
    "original": emb,
    "hard": words.hard_debias(emb, sub, keep=found.keep, equalize=found.defining),
    "INLP": words.inlp(emb, fit),
    "LEACE": words.leace(emb, fit),
}
for word, side in zip(found.defining[0], sides, strict=True):
    print(f"leaning most to {word}:", ", ".join(side[:12]))

# %% [markdown] id="B-weat"
# If the printed lists hold words that ought to differ by your attribute, add them to `keep`, and repeat the audit.
# Otherwise the **probes** below, classifiers that guess a word's side from its vector, will count correct knowledge as bias.
# The English `keep` misses some, such as first names, so part of what the probes find is legitimate.
#
# ## The association test
#
# The Word Embedding Association Test (WEAT, chapter 6) asks whether target words X go with attribute words A, and targets Y with B, more than the reverse.
# Our lists pair career with men and family with women.
# The effect size $d$ runs from about −2 to 2, and $p$ is the share of reshuffles of X and Y that give a gap at least as large.
# The gap is X's mean association minus Y's; $d$ divides it by the associations' spread, so $d$ can stay large when the gap has shrunk.

# %% id="B-weat-result"
weat_lines = []
for name, version in versions.items() if found.weat else ():
    test = words.weat(version, *found.weat)
    of_x, of_y = test.associations
    gap = of_x.mean() - of_y.mean()
    weat_lines.append(
        f"{name:9} d = {test.effect_size:+.2f}   p = {test.p_value:.4f}   gap = {gap:+.3f}"
    )
print(
    "\n".join(weat_lines)
    or "No WEAT. To have one, give `weat` four lists of words that the vectors have."
)

# %% [markdown] id="B-scorecard"
# ## The scorecard
#
# Each panel is one measure, and each row one version of the vectors.
# Read the last row first.
# It is the control, with a random direction removed, and a method has done something only where it differs from that row by more than the intervals.
# The dashed lines are chance.
# For direct bias, chance is the words' mean along random directions, which is above 0, since a word has a small cosine with almost anything.
# So compare the original's direct bias with the dashed line: the control keeps your direction, and should be as biased as the original.
# Each version's direct bias uses a direction found afresh from the defining sets, so INLP and LEACE can leave it high.
# Clustering and the probes try to tell which side a held-out word used to lean to.
# The panels with an arrow measure usefulness, and appear only if your lists come with a benchmark.

# %% id="B-card" tags=["slide"]
card = words.scorecard(
    versions,
    found.defining,
    found.neutral + missing["neutral"],  # so that the card counts the words that it has to skip
    held_out,
    found.weat and lists.weat,
    k=k,
    c=c,
    similarity=found.similarity,
    questions=found.questions,
)
chart = plots.scorecard(
    card, title=f"Your audit of {' / '.join(found.defining[0])}, with k = {k} and c = {c:g}"
)
chart

# %% id="B-numbers"
print(card)

# %% [markdown] id="B-damage" tags=["slide-notes"]
# ## What did it cost?
#
# Without a benchmark in your language, you can still ask how much else has moved.
# We take 200 random words, and count how many of each one's ten nearest neighbours survive debiasing.
# That measures change, not quality: some of the change is what you wanted.

# %% id="B-neighbours" tags=["slide"]
sample = [emb.words[row] for row in rng.choice(len(emb), min(200, len(emb)), replace=False)]


def neighbours(version):
    return [{other for other, _ in version.nearest(word, 10)} for word in sample]


before = neighbours(emb)
changed = {name: versions[name] for name in ("hard", "INLP", "LEACE")}
changed["random direction removed"] = words.remove_random_directions(emb, k)
kept = np.array(
    [
        [len(old & new) / 10 for old, new in zip(before, neighbours(version), strict=True)]
        for version in changed.values()
    ]
)
plots.bars(
    list(changed),
    {"kept": kept.mean(axis=1)},
    bands={"kept": 1.96 * kept.std(axis=1) / np.sqrt(len(sample))},
    title=f"On average, every method keeps at least {kept.mean(axis=1).min():.0%} of a word's neighbours",
    xlabel="share of the ten nearest neighbours that stay, with 95% intervals",
    form=".1%",
)

# %% [markdown] id="B-export"
# ## Take it with you
#
# Each run writes a new folder beside this notebook, so no earlier result is lost.
# It holds the lists, the words that were missing, the numbers, the scorecard's picture, and one version of the vectors, which gensim and `words.load` can both read.
# The saved vectors have length 1, whatever their length in your file.

# %% id="B-write"
numbered = (Path(f"audit-{number}") for number in itertools.count(1))
folder = next(path for path in numbered if not path.exists())
folder.mkdir()
report = [
    f"{emb}; k = {k}; c = {c}",
    f"Defining sets: {found.defining}",
    f"Neutral words: {found.neutral}",
    f"Kept words: {found.keep}",
    f"WEAT lists: {found.weat}",
    *(f"Missing {name} words ({len(lost):,}): {lost}" for name, lost in missing.items()),
    "\n".join(weat_lines),
    str(card),
]
(folder / "report.txt").write_text("\n\n".join(report), encoding="utf-8")
(folder / "scorecard.png").write_bytes(chart.png())
words.save_vectors(versions[saved], folder / f"{saved}.bin")
print(f"Wrote {', '.join(sorted(path.name for path in folder.iterdir()))} in {folder}.")

# %% [markdown] tags=["slide"]
# ## Claim no more than you measured
# - A finding: "On held-out words, a linear classifier's accuracy at guessing the group fell to near chance, and a non-linear one's did not."
# - Not a finding: "The vectors are now fair."
# - End with a test of the application itself.

# %% [markdown] id="B-conclusion"
# ## Your conclusion
#
# In your copy, replace each prompt with a sentence or two.
#
# - **The use, and who could be harmed:** …
# - **My lists, who wrote them, and which words were missing:** …
# - **What I measured, with intervals, and how the control did:** …
# - **What the best method removed, and what it left:** …
# - **What I would test before anyone relied on this:** …

# %% [markdown] id="B-closing"
# A good conclusion claims no more than was measured.
# "On 500 held-out words, a linear probe fell to near chance and a non-linear one did not" is a finding.
# "The vectors are now fair" is not.
# A good conclusion also compares each change with the interval and with the control, and reports the lists that you tried first as well as the ones that you kept.
# And it ends with an **extrinsic** test, of the application itself, such as [chapter 12](12_search.ipynb)'s.

# %% [markdown] id="B-check-your-understanding"
# ## Check your understanding
#
# **After hard debiasing, your direct bias is 0. What have you learned about the vectors?**
#
# <details><summary>Answer</summary>
#
# Only that the code works.
# Hard debiasing removes exactly what direct bias measures.
# The probes on held-out words are tests that it could fail.
#
# </details>
#
# **Your Japanese vectors have a larger direct bias than the English ones. Is Japanese text more biased?**
#
# <details><summary>Answer</summary>
#
# You can't tell.
# The lists, the texts, the training and the number of dimensions all differ, and each of them moves the figure.
# Compare versions of one set of vectors, on one set of lists.
#
# </details>
