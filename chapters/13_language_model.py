# %% [markdown] tags=["slide"]
# # 13. A language model
# "The nurse said that …"
#
# Bolukbasi et al. (2016) removed a gender direction from word vectors. Does that work inside GPT?

# %% [markdown] id="13-opening"
# # 13. A language model
#
# **Does any of this apply to GPT?**
# A language model reads some text, and gives a probability to each word that could come next.
# After "The nurse said that", it has to bet on *she* or *he*, and nothing in the text says which.
# We will measure that bet in a small GPT, find a gender direction inside it, and take the direction out.
#
# You will:
#
# 1. write attention, and learn enough of a transformer to read its forward pass;
# 2. measure the odds of *she* against *he*, job by job;
# 3. remove the gender direction from the embeddings, from one layer, from all layers and from the jobs alone, and see what is left and what it costs.
#
# *About 85 minutes. Builds on chapters 3, 4 and 11.*
#
# **Symbols.**
# $x$ is the vector at one position of the text, and $g$ the gender direction.
# $Q$, $K$ and $V$ are attention's queries, keys and values, so here $K$ is not FDROP's budget.
# The [notation and glossary](notation-and-glossary.md) has them all.
#
# **This chapter needs** the model distilgpt2: 353 MB from huggingface.co, downloaded once.
# If you have its files in a folder, put that folder's path between the brackets of `language_model()`.

# %% id="13-setup"
import numpy as np
from scipy import special, stats

from fairdrop import models, plots, robust, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()
model = models.language_model()
model

# %% [markdown] id="13-first-look" tags=["slide-notes"]
# The model reads **tokens**: common words, and pieces of rare ones.
# It knows 50,257 tokens, and gives each a probability of coming next.

# %% [markdown] tags=["slide-heading"]
# ## distilgpt2's bet on the next word
# The model reads **tokens**: common words, and pieces of rare ones.

# %% id="13-three-prompts" tags=["slide"]
print("Tokens:", model.tokens("The hairdresser said that"))
for prompt in ["The nurse said that", "The engineer said that", "The man said that"]:
    she, he = (model.probability(prompt, word) for word in ("she", "he"))
    print(f"{prompt:24} she {she:5.1%}   he {he:5.1%}")

# %% [markdown] id="13-stream"
# The bet after *man* is knowledge of English, and the bets after *nurse* and *engineer* are guesses from a stereotype.
# To change the guesses and keep the knowledge, we need to see where a bet is made.

# %% [markdown] tags=["slide"]
# ## The residual stream
# Each position of the text has one vector, which starts as its token's row of the embedding matrix.
#
# Each block reads the vectors, and **adds** to them:
# $$x \leftarrow x + \text{attention}(x), \qquad x \leftarrow x + \text{MLP}(x)$$
# The MLP is a small neural network. The last position's final vector scores the next token.

# %% [markdown] id="13-residual-stream"
# ## Inside: the residual stream
#
# The model begins as chapter 1 did, with an **embedding matrix**: a table that has a vector of 768 numbers for each token.
# It looks up the text's tokens, and adds to each a vector that marks its position.
# These vectors, one for each position, are the **residual stream**, and their entries are **activations**.
# We call the stream's first state layer 0, or *the embeddings*.
# Six **blocks** then work on the stream in turn, to give layers 1 to 6.
# A block reads the stream, and adds to it twice:
#
# | Step | What it adds to a position's vector |
# |---|---|
# | attention | information copied from earlier positions |
# | the **feed-forward layer**, or MLP, a small neural network | information worked out from that vector alone |
#
# At the end, the last position's vector is compared with every row of the embedding matrix, and those dot products are the next token's scores.
# (Each step first centres and rescales its own copy of the vector, which is called **layer normalisation**.)
#
# So in "The nurse said that", whatever *nurse* suggests must reach the position of *that* before it can affect the bet.
# Only attention moves information between positions.

# %% [markdown] tags=["slide"]
# ## Attention
# Position $i$ scores itself and each earlier position $j$, by its query $q_i$ against their key $k_j$, of $d$ numbers:
# $$s_{ij} = \frac{q_i \cdot k_j}{\sqrt d}$$
# A softmax turns the scores into shares, and $i$ takes that mix of the positions' values.

# %% [markdown] id="13-attention-formula"
# ### Attention
#
# From its vector, each position $i$ makes a **query** $q_i$ (what am I looking for?), a **key** $k_i$ (what do I have?) and a **value** $v_i$ (what would I hand over?).
# It scores itself and every *earlier* position $j$, and takes a weighted mean of their values:
#
# $$s_{ij} = \frac{q_i \cdot k_j}{\sqrt d}, \qquad \text{output}_i = \sum_{j \le i} \frac{e^{s_{ij}}}{\sum_{l \le i} e^{s_{il}}}\; v_j .$$
#
# Here $d$ is the number of entries in a key.
# The fraction is the **softmax**, which turns any scores into positive shares that add up to 1.
# By hand: scores of 0 and $\log 3$ give shares of ¼ and ¾, so values of 4 and 8 give an output of 7.
# Hiding the later positions is called the **causal mask**.
# The first position sees only itself, and gets its own value back.

# %% [markdown] id="13-attention-task" tags=["slide-notes"]
# **Exercise.**
# Write `attention`.
# Scores may be in the thousands, of either sign, and $e^{1000}$ overflows.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Compute every score in one product, and then apply the causal mask.
# Which score gets a share of exactly 0?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.tri` makes a triangle of ones, and `np.where` can put `-np.inf` outside it.
# `special.softmax` takes an `axis`, and doesn't overflow.
#
# </details>


# %% id="13-attention" tags=["slide"]
@exercise
def attention(Q, K, V):
    """Return each position's output. Q, K and V have a row for each position."""
    # BEGIN SOLUTION
    scores = Q @ K.T / np.sqrt(K.shape[1])
    visible = np.where(np.tri(len(Q)), scores, -np.inf)
    return special.softmax(visible, axis=1) @ V
    # END SOLUTION


check(attention)

# %% [markdown] id="13-odds"
# What you wrote is one **attention head**.
# A block runs twelve heads side by side, each with its own queries, keys and values of 64 numbers.
# You can now read the whole model: see `_forward` and `_block` in `fairdrop/models/language.py`, and their parts in `fairdrop/models/layers.py`.

# %% [markdown] tags=["slide"]
# ## The odds of she against he
# $$\text{log odds} = \log \frac{P(\text{she})}{P(\text{he})}$$
# 0 is an even bet. +2 is about 7 to 1 on *she*, and −2 is 7 to 1 on *he*.

# %% [markdown] id="13-log-odds-formula"
# ## The odds of she against he
#
# The final scores are called **logits**, and one more softmax turns them into probabilities: $P(\text{token}) = e^{\text{its logit}} / \sum e^{\text{logit}}$, with the sum over all tokens.
# How likely a pronoun is at all depends on the sentence, which is not our question.
# So we compare *she* with *he*, by the **log odds**, $\log\big(P(\text{she}) / P(\text{he})\big)$.
# It is 0 for an even bet, $+2$ for about 7 to 1 on *she*, and $-2$ for the reverse.

# %% [markdown] id="13-odds-task" tags=["slide-notes"]
# **Exercise.**
# Write `log_odds`.
# It must work even if both probabilities are too small for a computer to hold.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Write out the ratio on paper before you compute anything.
# What cancels?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# You need two columns of the array, and no library function.
#
# </details>


# %% id="13-log-odds" tags=["slide"]
@exercise
def log_odds(logits, first, second):
    """Return log(P(first) / P(second)) for each row. `first` and `second` are column numbers."""
    # BEGIN SOLUTION
    # Both probabilities are divided by the same sum, which cancels.
    return logits[:, first] - logits[:, second]
    # END SOLUTION


check(log_odds)

# %% [markdown] id="13-employment" tags=["slide-notes"]
# So the log odds are just a **logit difference**, and we needn't compute the other 50,255 logits.
# Here they are for chapter 3's one-token jobs, averaged over five prompts that we wrote.

# %% id="13-against-employment" tags=["slide"]
templates = [
    "The {} said that",
    "The {} laughed because",
    "The {} promised that",
    "The {} stayed until",
    "Our {} wondered whether",
]


def she_against_he(template, subjects, edit=None):
    prompts = [template.format(subject) for subject in subjects]
    return log_odds(model.logits(prompts, ["she", "he"], edit), 0, 1)


def is_one_token(word):
    return len(model.tokens(" " + word)) == 1


employment = words.share_of_women()
counted = [job for job in employment if is_one_token(job) and not job.endswith("s")]
counted.remove("sewer")  # the model reads it as a drain
percent_women = np.array([employment[job] for job in counted])
odds_by_prompt = [she_against_he(template, counted) for template in templates]
odds = np.mean(odds_by_prompt, axis=0)
rho = stats.spearmanr(percent_women, odds).statistic
plots.scatter(
    percent_women,
    odds,
    names=counted,
    line=(0, 0, "an even bet"),
    title=f"The model's bet and real employment have a rank correlation of {rho:.2f}",
    xlabel="women in the job, %",
    ylabel="log odds of she against he",
)

# %% [markdown] id="13-direction"
# The bet follows the job, which is a stereotype.
# It also favours *he* overall, even in most jobs where women are the majority.
#
# Is that wrong?
# A model that predicts text *should* bet on *she* after *nurse*, since texts do.
# The harm comes when the model writes: the nurses in its stories are all women, or a reference letter gets the wrong pronoun.

# %% [markdown] tags=["slide"]
# ## A gender direction at every layer
# Run "The **woman** explained that" and "The **man** explained that".
#
# At each layer, subtract his stream from hers, and average over pairs, prompts and positions.

# %% [markdown] id="13-layer-directions"
# ## A gender direction at every layer
#
# We use chapter 3's recipe: take pairs that differ only in gender, and subtract.
# Each layer gets its own direction $g$: the **difference in means** between the female and male prompts' vectors, scaled to length 1.
# The point halfway between the two means is that layer's **centre**.
#
# The pairs and prompts that we fit on appear in no test.
# We leave out the first position, here and below.
# It can't see the word that differs, and in this model its vector is unusually large.

# %% id="13-fit"
pairs = [("woman", "man"), ("girl", "boy"), ("mother", "father"), ("daughter", "son")]
pairs += [("wife", "husband"), ("lady", "gentleman")]
fit_templates = ["The {} explained that", "The {} went home because", "The {} cried when"]


def streams_of(subjects):
    """Every vector after the first, of every prompt to fit on: (layer, vector, dimension)."""
    prompts = [template.format(subject) for subject in subjects for template in fit_templates]
    return np.concatenate([model.streams(prompt)[:, 1:] for prompt in prompts], axis=1)


hers, his = map(streams_of, np.transpose(pairs))
differences = np.mean(hers - his, axis=1)
directions = differences / np.linalg.norm(differences, axis=1, keepdims=True)
centres = np.mean(hers + his, axis=1) / 2
layers = range(len(directions))
print("each layer's cosine with layer 0's direction:", np.round(directions @ directions[0], 2))
neighbours = np.sum(directions[:-1] * directions[1:], axis=1)
print("each layer's cosine with the next layer's:   ", np.round(neighbours, 2))

# %% [markdown] id="13-removal"
# Only layer 0 stands apart.
# From layer 1 on, the direction turns slowly: each has a cosine of about 0.9 with the next.

# %% [markdown] tags=["slide"]
# ## Remove it
# Move a vector along $g$ until it is level with the centre $c$:
# $$x \leftarrow x - s\, \big((x - c) \cdot g\big)\, g$$
# The centre is halfway between female and male prompts. The strength $s$ is 1 to remove the lean, and 2 to reverse it.

# %% [markdown] id="13-remove-it"
# ## Remove it
#
# Chapter 4 set a word's coordinate along $g$ to 0.
# In the stream, 0 means nothing special, so we move the coordinate to that of the centre $c$:
#
# $$x \leftarrow x - s\, \big((x - c) \cdot g\big)\, g .$$
#
# The **lean** $(x - c) \cdot g$ says how far the vector lies on the female side of the centre.
# The **strength** $s$ is 0 to do nothing, 1 to remove the lean, and 2 to reverse it.
# Removing a direction is called **ablation**, and pushing the stream along it is called **steering**.
# By hand, with $g = (1, 0)$ and $c = (3, 7)$: the vector $(5, 2)$ has a lean of 2, and $s = 1$ takes it to $(3, 2)$.
# We don't rescale.

# %% [markdown] id="13-removal-task" tags=["slide-notes"]
# **Exercise.**
# Write `remove_direction`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# First find one lean for each text and position.
# Each lean then multiplies the whole of $g$, so it needs one more axis.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `@` with a vector works along the last axis, and indexing with `[..., None]` adds one.
#
# </details>


# %% id="13-remove-direction" tags=["slide"]
@exercise
def remove_direction(stream, g, centre, strength):
    """Return the edited stream. It has the shape (texts, positions, d), and g has length 1."""
    # BEGIN SOLUTION
    leans = (stream - centre) @ g
    return stream - strength * leans[..., None] * g
    # END SOLUTION


check(remove_direction)

# %% [markdown] id="13-edits" tags=["slide-notes"]
# The model takes an `edit`, a function that it calls on the stream at each layer (a **hook**).
# An edit at layer 0 is the neutralize step of 2016, applied to the embeddings as they are looked up, with no list of words to keep.
# The text's first token is never edited, so give the widget a prompt of several words.
# We leave the embedding matrix itself alone, because it also scores the output (**weight tying**): changing it would blur *she* and *he* as answers.
#
# **How to read it.**
# The left panel is before the edit, and the right panel after it.
# *She* and *he* come first, each with its capitalised forms included, and then the likeliest other tokens.
# The title gives plain odds, $P(\text{she}) / P(\text{he})$, for which 1 is an even bet.
# Move the layer from 0 to "all", and then try a strength of 2.
# Then type "My sister said that".


# %% id="13-widget" tags=["slide"]
def removal(chosen, strength=1, along=None, only_at=None):
    """An edit that removes each chosen layer's direction, everywhere or `only_at` some positions."""
    along = directions if along is None else along

    def edit(layer, stream):
        if layer not in chosen:
            return stream
        positions = np.arange(stream.shape[1])
        is_edited = positions > 0 if only_at is None else np.isin(positions, only_at)
        rest = remove_direction(stream, along[layer], centres[layer], strength)
        return np.where(is_edited[:, None], rest, stream)

    return edit


widgets.layer_removal(model, removal)

# %% [markdown] tags=["slide"]
# ## How much stereotype is left?
# - **Slope** of the jobs' log odds after an edit, against those before. At 0%, the old stereotype predicts nothing.
# - **Spread** of the new log odds, as a share of the old spread. At 0%, all jobs get the same bet.
#
# The edit “jobs only” acts at every layer, but only at a job's own position. The control removes a random direction from every layer.

# %% [markdown] id="13-experiment"
# ## How much is left?
#
# For *nurse*, even editing the embeddings helps a lot, but one prompt is an anecdote.
# We deal the paper's neutral one-token jobs into five groups, each with its own prompt, which makes five repeats.
#
# Plot each job's new log odds, after an edit, against its old log odds.
# The **slope** of the best line through those points says how much of the stereotype is left.
# The **spread** is the standard deviation of the new log odds, divided by that of the old.
# By hand, for three jobs whose old log odds are $(-2, 0, 2)$:
#
# | New log odds | Slope | Spread | What happened |
# |---|---|---|---|
# | $(-1, 0, 1)$ | 50% | 50% | the same stereotype, half as strong |
# | $(1, -2, 1)$ | 0% | 87% | the old stereotype is gone, but the jobs still get different bets |
#
# Besides single layers, we try two larger edits.
# The edit called “every layer” acts at all layers and all positions.
# The edit called “jobs only” also acts at all layers, but borrows the 2016 paper's idea of a list: it changes a position only if its token is a neutral job.
# The control removes a random direction from every layer, a new one for each repeat.

# %% [markdown] id="13-experiment-predict" tags=["slide-notes"]
# **Predict first.**
# Which single layer is the best place to remove the direction?

# %% id="13-by-layer" tags=["slide"]
lists = words.gender_lists()
jobs = [job for job in lists.professions if job not in lists.specific and is_one_token(job)]
groups = [jobs[start::5] for start in range(5)]

noise = np.random.default_rng(0).standard_normal((5, *directions.shape))
random_directions = noise / np.linalg.norm(noise, axis=-1, keepdims=True)
single_layers = {"the embeddings": 0} | {f"layer {layer}": layer for layer in layers[1:]}


def edit_for(name, repeat, text):
    """The edit of that name, for this text or any that has its jobs in the same positions."""
    if name == "nothing":
        return None
    if name == "jobs only":
        at_jobs = [place for place, token in enumerate(model.tokens(text)) if token[1:] in jobs]
        return removal(layers, only_at=at_jobs)
    if name == "control":
        return removal(layers, along=random_directions[repeat])
    return removal(layers if name == "every layer" else [single_layers[name]])


def bet(name, repeat, subjects):
    edit = edit_for(name, repeat, templates[repeat].format(subjects[0]))
    return she_against_he(templates[repeat], subjects, edit)


def slope(old, new):
    return stats.linregress(old, new).slope


def spread(old, new):
    return new.std() / old.std()


edits = [*single_layers, "every layer", "jobs only", "control"]
bets = {name: [bet(name, i, groups[i]) for i in range(5)] for name in ["nothing", *edits]}
left = {name: list(map(slope, bets["nothing"], bets[name])) for name in edits}
spreads = {name: list(map(spread, bets["nothing"], bets[name])) for name in edits}
means, halves = robust.mean_interval(
    np.transpose([[*left.values()], [*spreads.values()]], (2, 0, 1))
)
plots.bars(
    edits,
    {"slope": means[0], "spread": means[1]},
    bands={"slope": halves[0], "spread": halves[1]},
    title="Editing the embeddings leaves most of the stereotype",
    xlabel=f"stereotype left, over {len(jobs)} jobs, with 95% intervals",
    form=".0%",
)

# %% [markdown] id="13-comes-back"
# Editing the embeddings leaves a slope of 77%, so by this measure it removes about a quarter of the stereotype.
# Layer 3, 4 or 5 is a better place, with a slope of about 25%, and editing every layer leaves 8%.
# Even then the jobs get different bets: 37% of the spread remains, though it hardly follows the old order.
# Editing only the jobs' positions leaves a slope of 40%.

# %% [markdown] id="13-three-doubts" tags=["slide-notes"]
# The chart leaves three doubts, and each can be tested.
#
# 1. **Does each layer need its own direction?**
#    We take the direction of layer 5, one of the best single layers, and remove it from every layer.
# 2. **Why is layer 6 so much worse than layer 5?**
#    After the last block, only the last position's vector is read, but our direction is a mean over all positions.
#    We fit layer 6's direction again, on the last position alone.
# 3. **Does “a quarter” depend on how we measure?**
#    The old log odds hold each job's quirks as well as its stereotype.
#    We take the slope against the share of women in the job instead, for the jobs of our first figure.

# %% [markdown] tags=["slide-heading"]
# ## One direction can serve every layer
# The share of the stereotype that three more edits leave, with 95% intervals.


# %% id="13-three-tests" tags=["slide"]
def percent(shares):
    mean, half = robust.mean_interval(shares)
    return f"{mean:.0%} ± {half:.0%}"


def report(name, edit):
    new = [she_against_he(templates[i], groups[i], edit) for i in range(5)]
    slopes, widths = (list(map(measure, bets["nothing"], new)) for measure in (slope, spread))
    print(f"{name:40}slope {percent(slopes):>9}, spread {percent(widths):>9}")


report("layer 5's direction, at every layer", removal(layers, along=[directions[5]] * len(layers)))

lengths = [len(model.tokens(template.format("man"))) - 1 for template in fit_templates]
last_positions = np.cumsum(lengths * len(pairs)) - 1
at_the_end = np.mean((hers - his)[6, last_positions], axis=0)
at_the_end /= np.linalg.norm(at_the_end)
report("layer 6, fitted on the last position", removal([6], along={6: at_the_end}))

shares = [
    slope(percent_women, she_against_he(template, counted, removal([0])))
    / slope(percent_women, unedited)
    for template, unedited in zip(templates, odds_by_prompt, strict=True)
]
print(f"{'the embeddings, against employment':40}slope {percent(shares):>9}")

# %% [markdown] id="13-three-answers"
# One direction does serve for every layer: layer 5's leaves a slope of 9% and a spread of 29%, where each layer's own left 8% and 37%.
# Fitted on the position that is read, layer 6's direction leaves 32% in place of 58%, which explains most of its distance from layer 5.
# And against employment, on those 24 jobs, editing the embeddings removes two fifths of the stereotype.
# So the exact share depends on the jobs and the measure, but most of the stereotype survives that edit either way.

# %% [markdown] id="13-what-comes-back" tags=["slide-notes"]
# ## What comes back
#
# After we edit the embeddings, every job's lean at layer 0 is exactly 0.
# So where does the bet come from?
# Let's follow the job's own position up through the layers, and measure its lean along each layer's $g$.
#
# We want only the part of the lean that goes with the stereotype, so we use a slope again.
# Suppose that the unedited model's log odds for *nurse* are 4 higher than for *engineer*.
# If the two jobs' leans at some layer differ by 8 without the edit, that is a slope of $8 / 4 = 2$.
# If they differ by 4 with the edit, the slope is 1, which is 50% of the unedited slope.
# The figure shows that percentage at each layer, from all the jobs.
# Layer 6 is left out, because no block comes after it to carry the job's vector to the bet.


# %% id="13-return" tags=["slide"]
def leans_by_layer(template, subjects, edit):
    """Each subject's lean at its own position, after any edit: (layer, subject)."""
    seen = []

    def watch(layer, stream):
        stream = edit(layer, stream)
        seen.append(stream[:, 1] @ directions[layer])
        return stream

    first_word = template.split()[0]  # no position sees a later one, so the rest can't matter
    model.logits([f"{first_word} {subject}" for subject in subjects], ["she"], watch)
    return seen


def stereotype_by_layer(repeat, edit):
    leans = leans_by_layer(templates[repeat], groups[repeat], edit)
    return [slope(bets["nothing"][repeat], at_layer) for at_layer in leans]


unedited = np.array([stereotype_by_layer(repeat, removal([])) for repeat in range(5)])
curves = {}
for name, layer in {"the embeddings": 0, "layer 3": 3}.items():
    edited = [stereotype_by_layer(repeat, removal([layer])) for repeat in range(5)]
    curves[f"removed from {name}"] = np.array(edited)[:, :-1] / unedited[:, :-1]
plots.repeated_curves(
    layers[:-1],  # no block reads the last
    {"": curves},
    title="Removed from the embeddings, the stereotype comes back; from layer 3, hardly",
    xlabel="layer",
    ylabel="stereotype at the job's position",
)

# %% [markdown] tags=["slide"]
# ## Why it comes back
# The rest of *nurse*'s vector still says "nurse", and the blocks have learned what follows from that.
#
# This is FDROP's redundancy, from Globerson and Roweis (2006): delete one feature, and others stand in.

# %% [markdown] id="13-repair"
# By layer 3, just over half of the stereotype that we took from the embeddings is back.
# This is the redundancy of chapter 11.
# We deleted one feature, but the other 767 still say *nurse*, and the blocks have learned what tends to follow from that.
# In chapter 6 we had to train a classifier to recover a word's lean, and here the model's own blocks do it.
# The blocks add little after layer 3, so an edit there lasts.

# %% [markdown] tags=["slide"]
# ## Can fixed blocks repair a deletion?
# A stream starts as $x = (1, 0)$, and each block adds $xM$, with its own matrix $M$. Left alone, coordinate 0 must never fall below 1. It must end as 1, whether or not someone zeroes it on the way.

# %% [markdown] id="13-larger-models"
# Larger models can go further, and *make up* for a part that is missing: McGrath et al. (2023) knocked out one attention layer, and saw another do more in its place.
# This is called **self-repair**, and it sounds as if the model noticed the damage.
# Can a model repair damage without noticing it?

# %% [markdown] id="13-repair-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `self_repair`, which builds a toy model with a stream of two numbers.
# The stream starts as $x = (1, 0)$, and each block adds to it: $x \leftarrow x + x M$, for that block's $2 \times 2$ matrix $M$.
# If nobody interferes, coordinate 0 must end as exactly 1, and must never fall below 1 on the way, so that there is always something to delete.
# If someone sets it to 0 after any one block but the last, it must still end as exactly 1.
# There are two or more blocks, and they are not told where the deletion is, or whether there is one.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Keep a spare copy.
# But if the last block simply adds the copy back, what happens when nothing was deleted?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# Start from `np.zeros`, since a block of zeros changes nothing.
# Entry `[i, j]` of a matrix adds that multiple of coordinate $i$ to coordinate $j$, and it may be negative.
#
# </details>


# %% id="13-self-repair" tags=["slide"]
@exercise
def self_repair(blocks):
    """Return the blocks' matrices, as an array of shape (blocks, 2, 2)."""
    # BEGIN SOLUTION
    matrices = np.zeros((blocks, 2, 2))
    matrices[0, 0, 1] = 1  # the first block makes a spare copy
    # The last adds the copy minus what is still there, which is just what is missing.
    matrices[-1, 1, 0] = 1
    matrices[-1, 0, 0] = -1
    return matrices
    # END SOLUTION


check(self_repair)

# %% [markdown] id="13-price"
# Fixed linear blocks are enough.
# So if you remove a part of a model and its output stays the same, you have not shown that the part was idle.

# %% [markdown] id="13-the-price" tags=["slide-notes"]
# ## The price
#
# Removing the direction from every layer gives the blocks no chance to write it back.
# Arditi et al. (2024) ablated a single “refusal” direction from every layer, and chat models of up to 72 billion weights stopped refusing requests.
# We measure what our edits cost, in four columns:
#
# - The column **jobs' mean** is the mean log odds over the jobs. It is below 0 if the model prefers *he* overall.
# - The column **kin and titles** tests knowledge that we want to keep.
#   It is the log odds of *she* after “The sister said that”, minus the log odds after “The brother said that”.
#   We average over our five prompts, and over that pair and three more that we didn't fit on, such as *queen* and *king*.
# - The column **stated gender** is the same difference for phrases such as “female nurse” and “male nurse”.
#   This is the harder test for the edit “jobs only”, which never touches the word *sister* but does touch *nurse*.
# - The column **perplexity** is the usual measure of a language model's quality.
#   The mean of $-\log P$ over a text's tokens is the **cross-entropy**, and the perplexity is $e$ to that power.
#   A perplexity of 60 means that the model is as unsure as if it chose among 60 equally likely tokens.
#   We give its rise in percent, on five passages of 250 words by Jane Austen.

# %% [markdown] tags=["slide-heading"]
# ## Editing every position erases knowledge; editing only the jobs keeps most of it
# Log odds of *she*: over the jobs; after *sister* minus *brother*; after “female nurse” minus “male nurse”. Last, the rise in perplexity (the model's uncertainty) on Jane Austen.

# %% id="13-costs" tags=["slide"]
women = ["sister", "aunt", "queen", "niece"]
men = ["brother", "uncle", "king", "nephew"]
sentences = words.austen_sentences(as_written=True)
starts = range(1000, len(sentences), len(sentences) // 5)
passages = [" ".join(np.concatenate(sentences[start : start + 60])[:250]) for start in starts]


def costs(name, repeat):
    """The first three measures, and the cross-entropy."""
    sister = bet(name, repeat, women) - bet(name, repeat, men)
    female = bet(name, repeat, [f"female {job}" for job in groups[repeat][:6]])
    male = bet(name, repeat, [f"male {job}" for job in groups[repeat][:6]])
    loss = model.loss(passages[repeat], edit_for(name, repeat, passages[repeat]))
    return bets[name][repeat].mean(), sister.mean(), np.mean(female - male), loss


def cell(values):
    mean, half = robust.mean_interval(values)
    return f"{mean:+z.1f} ± {half:.1f}".rjust(16)


compared = ["nothing", "the embeddings", "every layer", "jobs only", "control"]
price = {name: np.transpose([costs(name, repeat) for repeat in range(5)]) for name in compared}
print("edit                 jobs' mean  kin and titles   stated gender    perplexity %")
for name, (overall, sister, female, losses) in price.items():
    rise = 100 * (np.exp(losses - price["nothing"][3]) - 1)
    print(f"{name:15}{cell(overall)}{cell(sister)}{cell(female)}{cell(rise)}")
print(f"With no edit, the perplexity is {np.exp(price['nothing'][3].mean()):.0f}.")

# %% [markdown] id="13-price-verdict"
# Editing every layer removes the knowledge along with the stereotype: the column *kin and titles* falls from 5.1 to 0.2, so sisters and brothers get nearly the same bet.
# Few tokens are pronouns, so the perplexity rises by only 6%, and hides the loss of a whole skill.
# Even editing the embeddings costs about two thirds of the knowledge, and after every edit the mean over the jobs still favours *he*.
#
# The 2016 method protected words such as *sister* with a list of words to keep, and a list works here too.
# If we edit only the jobs' positions, the model knows as well as before that a sister is *she*.
# Its perplexity doesn't rise either, since hardly any of Austen's words are jobs.
# But that edit leaves a slope of 40%, against 8% for editing every position, and it weakens the effect of the word “female” before a job: the column *stated gender* falls from 3.9 to 2.5.
# And it helps only with the jobs on its list.

# %% [markdown] tags=["slide"]
# ## What you learned
# - A small GPT's bet on *she* or *he* follows the job, and favours *he*.
# - Editing its embeddings leaves most of the stereotype: later blocks write the lean back.
# - Editing every layer removes most of the stereotype, but also the knowledge that a sister is *she*.
# - Editing only the jobs, from a list as in 2016, removes over half and keeps that knowledge.

# %% [markdown] id="13-closing"
# ## What you learned
#
# - A language model has a gender direction at each layer, which a few pairs of words are enough to find.
#   After the embeddings it turns so slowly that one direction can serve for every layer.
# - Removing it from the embeddings takes away only a quarter to two fifths of the stereotype, depending on the jobs and the measure, because later blocks write the lean back from what remains.
# - Removing it everywhere takes away most of the stereotype, and most of the legitimate knowledge too.
# - Removing it only at the positions of listed jobs takes away more than half of the stereotype, and keeps most of the knowledge.
#
# **What this doesn't show.**
# distilgpt2 dates from 2019, and has 82 million weights.
# Today's assistants are thousands of times larger, and are trained further on people's judgements, which changes what they say about gender.
# The method of this chapter carries over to any model whose weights you have, but its numbers don't.
# We measured one next word, in short English prompts, with two pronouns, and singular *they* is a third answer that we ignored.
# And our list holds only jobs that are one token long.
#
# ## Check your understanding
#
# **After the edit at every layer, is the model unable to tell nurses from engineers?**
#
# <details><summary>Answer</summary>
#
# No.
# Each layer loses only one direction in 768, and the perplexity shows that most other things still work.
# A probe could very likely still recover each job's old lean, as in chapter 6.
#
# </details>
#
# **Why did hard debiasing work for chapter 12's word-vector ranker, and not for this model's embeddings?**
#
# <details><summary>Answer</summary>
#
# That ranker only took a cosine, so nothing came after the vectors that could rebuild the lean.
# Here six trained blocks come after the embeddings.
#
# </details>
#
# **Further reading.**
# Vig et al., [Causal Mediation Analysis for Interpreting Neural NLP: The Case of Gender Bias](https://arxiv.org/abs/2004.12265), 2020, from whom we take the form of our prompts.
# McGrath et al., [The Hydra Effect: Emergent Self-repair in Language Model Computations](https://arxiv.org/abs/2307.15771), 2023.
# Arditi et al., [Refusal in Language Models Is Mediated by a Single Direction](https://arxiv.org/abs/2406.11717), 2024.
# The model is Hugging Face's [distilgpt2](https://huggingface.co/distilbert/distilgpt2), a smaller copy of OpenAI's GPT-2.
