# %% [markdown] id="title" tags=["slide"]
# # 単語埋め込みのバイアス除去
# Bolukbasi, Chang, Zou, Saligrama, Kalai (2016), *Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings*
#
# 単語ベクトルは、文章から性別のステレオタイプも学んでしまう。それを測り、取り除くことはできるだろうか。
#
# 「**論文**」と記した結果は論文からの引用。図はすべて**本発表**のために計算した。
#
# ※ この日本語版は言語モデルによる翻訳で、母語話者の確認を受けていない。

# %% [markdown] id="title-notes" tags=["notes"]
# **0:00–0:30**
# 論文の主張は三つです。単語ベクトルには性別のステレオタイプが含まれること、その多くが一つの方向に沿っていること、そしてその方向を取り除いてもベクトルの有用性は保たれることです。
# これらを順に確かめ、途中で皆さんにもアルゴリズムの一部を書いてもらいます。
# 例にステレオタイプが出てくること、論文が性別を男女の二値として扱っていることを、最初に断っておきます。

# %% [markdown] id="how-to" tags=["skip"]
# **発表者へ**（このセルはスライドに入りません）。
# This talk is model-translated, and no native speaker has checked it.
# **Run ▸ Run All Cells** を選び、文章を自由に編集して保存してください。
# `fairdrop slides FOLDER --from` にこのノートブックを渡すと、スライドができます。
# 時刻で始まるセルは、その上のスライドの発表者ノートです。
# 導出は[第1章](01_embeddings.ipynb)から[第6章](06_is_the_bias_gone.ipynb)（英語）にあります。
# 図の中の日本語は、二つ下のセルの対訳表で変えられます。

# %% id="set-up"

# %% id="phrases" tags=["skip"]
plots.translate(
    {
        "The words nearest to each sum of vectors": "ベクトルの和に最も近い単語",
        "cosine": "コサイン類似度",
        "The jobs that lean furthest to each side": "両側への偏りが最も大きい職業",
        "all {} words": "全 {} 語",
        "← {} cosine with the axis {} →": "← {} 軸とのコサイン類似度 {} →",
        "Our best 150 pairs include {} of {} examples from the paper": (
            "論文の例 {1} 組のうち {0} 組が、本発表の上位 150 組に入る"
        ),
        "our best pairs": "本発表の最上位の組",
        "stereotypes that the paper reports": "論文が挙げるステレオタイプ",
        "score": "スコア",
        "Our rank correlation, on {} jobs, is {}": "本発表の順位相関は {1}（職業 {0} 語）",
        "the crowd's stereotype rating: −1 male, +1 female": "人による評定（−1：男性的、+1：女性的）",
        "lean towards she": "she 側への偏り",
        "Our first component holds {} of the variance": "本発表では、第1主成分が分散の {} を占める",
        "component 1": "第1主成分",
        "component 2": "第2主成分",
        "component 3": "第3主成分",
        "gender pairs": "性別の単語対",
        "random vectors": "ランダムなベクトル",
        "share of the variance": "分散に占める割合",
        "Our direct bias, on {} jobs, is {}": "本発表の直接バイアスは {1}（職業 {0} 語）",
        "along g": "性別方向 g",
        "along a random direction": "ランダムな方向",
        "direct bias, with c = 1 (the line covers 95% of random directions)": (
            "直接バイアス（c = 1、横線はランダムな方向の 95% が入る範囲）"
        ),
        "Direct bias of the listed words: {} (n = {})": "リストの単語の直接バイアス：{}（{} 語）",
        "direction (blue: in use)": "主成分（青：使用中）",
        "share of variance": "分散に占める割合",
        "← {} cosine with direction 1 {} →": "← {} 第1主成分とのコサイン類似度 {} →",
        "start from": "単語リスト",
        "gender": "性別",
        "age": "年齢",
        "wealth": "貧富",
        "number (a harmless axis)": "単数と複数（無害な軸）",
        "k, directions": "方向の数 k",
        "c, exponent": "指数 c",
        "How much of each job's similarity to softball is due to gender?": (
            "各職業と softball の類似度のうち、性別に由来する割合"
        ),
        "paper": "論文",
        "ours": "本発表",
        "indirect bias β": "間接バイアス β",
        "Pairs and neutral words, at each stage of hard debiasing": "各段階での単語対と中立語の位置",
        "original": "除去前",
        "neutralized": "中立化の後",
        "and equalized": "均等化の後",
        "bias direction g": "性別方向 g",
        "a direction orthogonal to g": "g に直交する方向の一つ",
        "With λ = {}, the cosine of {} and {} goes from {} to {}": (
            "λ = {} のとき、{} と {} のコサイン類似度は {} から {} になる"
        ),
        "cosine with the bias direction (g before, T g after)": (
            "性別方向とのコサイン類似度（変換前は g、変換後は T g）"
        ),
        "soft-debiased": "ソフト除去後",
        "hard-debiased": "ハード除去後",
        "Our benchmarks, as the jobs' direct bias goes from {} to {}": (
            "本発表のベンチマーク（職業の直接バイアスは {} から {} へ）"
        ),
        "WordSim-353 (rank correlation)": "WordSim-353（順位相関）",
        "Google analogies (accuracy)": "Google の類推（正解率）",
        "score, with its 95% interval": "スコアと 95% 信頼区間",
        "On our debiased vectors, k-means recovers the group of {} of the words": (
            "本発表では、除去後も k-means が {} の単語を元の群に分ける"
        ),
        "words sorted into their original group, with 95% intervals (chance: 50%)": (
            "元の群に分けられた単語の割合と 95% 信頼区間（偶然なら 50%）"
        ),
        # 読み上げ用の説明
        "Bar chart of {} for {}.": "{}の棒グラフ：{}。",
        "Scatter plot of {} against {}, with {} points.": "{}と{}の散布図（{} 点）。",
        "From {} to {}: {}.": "{} 側から {} 側へ：{}。",
        "Variance shares, and the extremes from {} to {}: {}.": "分散の割合と、{} 側から {} 側への両端の語：{}。",
        "Panels {}, with the bias direction across. Words: {}.": "横軸を性別方向とした各段階の図。単語：{1}。",
        "Before and after, for {}.": "変換の前後の比較：{}。",
        "our best pairs: {}. stereotypes that the paper reports: {}": "最上位の組：{}。論文の例：{}",
        "{}; {}": "{}、{}",
    }
)

# %% [markdown] id="embedding" tags=["slide"]
# ## 単語埋め込みは、各単語をベクトルで表す
# 似た文脈に現れる単語は、似たベクトルになる。求め方は二通りある。
#
# - **数える方法**：単語どうしの共起を数え、偶然の場合と比べたうえで、その行列を特異値分解で圧縮する。
# - **予測する方法**：周囲の単語を予測できるように、各単語のベクトルを学習する。word2vec が代表例。
#
# 論文が調べるのは、Google News で学習した 300 次元の word2vec である。

# %% [markdown] id="embedding-notes" tags=["notes"]
# **0:30–1:30**
# 「十時にブリックを呼んだ」「ブリックが玄関の前に止まった」と聞いて、ブリックとは何かを尋ねてみます。
# 文脈だけから、誰もが乗り物だと推測します。単語埋め込みの手がかりも文脈だけです。
#
# 二つの方法は近い関係にあります。word2vec の skip-gram が、共起の回数から作った行列を暗に分解していることを、Levy と Goldberg (2014) が示しました。
# どちらの方法でも、文章にある規則性は、文法であれ偏見であれベクトルに入ります。

# %% [markdown] id="cosines" tags=["slide"]
# ## コサインで類似度を測り、差で類推を解く
# ベクトルの長さはすべて 1 なので、内積 $u \cdot v$ がコサイン類似度になる。
#
# 「man に対する king は、woman に対する何か」には、king − man + woman に最も近い単語で答える。ただし入力の3語は除く。

# %% id="cosines-figure"

# %% [markdown] id="cosines-notes" tags=["notes"]
# **1:30–2:45**
# コサイン類似度は、同じ向きなら 1、無関係なら 0 です。
# まず左のリストを見ます。man（男性）から woman（女性）への差を、king（王）に足した結果です。
# 右は、同じ計算を doctor（医師）に当てはめた結果です。
# 論文の題名は、この計算を computer programmer に当てはめたものです。
#
# 入力の3語は答えから除くので、doctor が答えになることは最初からありえない点に注意します。
# 類推一つでは逸話にすぎないため、論文は測定へ進みます。

# %% [markdown] id="jobs" tags=["slide"]
# ## 中立なはずの職業名が、she や he の側に偏る
# she − he とのコサイン類似度を、その単語の**偏り**と呼ぶ。

# %% id="jobs-figure"

# %% [markdown] id="jobs-notes" tags=["notes"]
# **2:45–3:45**
# sister（姉妹）が he より she に近いのは、語の定義に性別が含まれるからで、これは知識です。
# 職業名がどちらかに近いことを、論文はバイアスと呼びます。
# この線引きは著者たちの判断で、単語リストも公開されています。sportsman など、中立とは言いにくい語も少し混じっています。
#
# 下の帯は全職業の位置を、棒は両端の職業を示します。
# homemaker は主婦・主夫、receptionist は受付係、maestro は巨匠、skipper は船長や主将のことです。

# %% [markdown] id="analogies" tags=["slide"]
# ## ベクトルはステレオタイプな類推も生成する
# 「she に対する $x$ は、he に対する $y$」となる似た2語を探す。スコアは、$x - y$ と she − he のコサイン類似度。
#
# **論文**：人の判定では、上位 150 組のうち 29 組がステレオタイプ、72 組が適切。

# %% id="analogies-figure"

# %% [markdown] id="analogies-notes" tags=["notes"]
# **3:45–5:00**
# 両方の単語をベクトルに選ばせるので、質問の側で doctor を仕込む余地がありません。
# 「似た2語」とは距離が 1 以下、つまりコサイン類似度が 0.5 以上のことです。
# この制限がないと、女性寄りの語と男性寄りの語なら何でも組になってしまいます。
#
# 最上位は定義どおりの組で、同じリストの下のほうに nurse : surgeon（看護師と外科医）のような組が現れます。
# リスト全体には差別語が含まれることがあるので、続きを見せる場合は先に確認してください。

# %% [markdown] id="crowd" tags=["slide"]
# ## 偏りは、人のステレオタイプと一致するか
# **論文**：米国のクラウドワーカーによる職業の評定と、偏りとの順位相関は 0.51。

# %% id="crowd-figure"

# %% [markdown] id="crowd-notes" tags=["notes"]
# **5:00–5:45**
# 見たいものをベクトルの中に見ているだけかもしれないので、著者たちは人に尋ねました。
# 各点が一つの職業で、評定は著者たちが公開したものです。
# 順位相関は、順序が同じなら 1、無関係なら 0 です。
# actress（女優）は定義上女性です。人はそれをステレオタイプと区別して評定しましたが、ベクトルは区別しません。

# %% [markdown] id="direction" tags=["slide"]
# ## 10 組の単語対から、性別方向 $g$ を求める
# she と he、mother と father などの各対から、その対の平均を引く。残ったベクトルを主成分分析し、第1主成分を $g$ とする。
#
# **論文**：第1主成分が分散の約 60% を占める。

# %% id="direction-figure"

# %% [markdown] id="direction-notes" tags=["notes"]
# **5:45–7:00**
# 一組だけでは雑音が入ります。たとえば man は動詞や間投詞にもなります。
# そこで、10 組に共通する成分を探します。
# mother と father から平均を引くと「親」という意味が消え、2語の違いだけが残ります。
#
# ランダムな差にも最大の主成分はあり、灰色の棒がその大きさです。
# 最初の2本の棒の開きが、方向を一つだけ使う根拠です。
# 上位 $k$ 個の主成分を使えば、$k$ 次元のバイアス部分空間になります。

# %% [markdown] id="direct" tags=["slide"]
# ## 直接バイアス：中立語がもつ $g$ 成分の大きさ
# $$\text{DirectBias}_c = \frac{1}{|N|} \sum_{w \in N} |\cos(w, g)|^c$$
# $N$ は中立であるべき単語の集合。**論文**：職業 327 語で 0.08（$c = 1$）。

# %% id="direct-figure"

# %% [markdown] id="direct-notes" tags=["notes"]
# **7:00–8:00**
# 中立な単語は $g$ と直交しているはずで、直接バイアスはそこからのずれの平均です。
# 絶対値をとるのは、女性側と男性側の偏りが打ち消し合わないようにするためです。
# 指数 $c$ は厳しさを決めます。$c = 0$ なら、わずかな偏りも 1 と数えます。
#
# 2本目の棒は本発表で加えた比較の基準で、200 本の方向の平均です。どんな方向とも、コサイン類似度は少しは出るからです。
# 偏りがバイアスと言えるのは、大きさよりも、ステレオタイプと一致しているためです。

# %% [markdown] id="explorer" tags=["slide"]
# ## 実演：直接バイアスは、設定の選び方で変わる
# 方向を定める単語対、方向の数 $k$、指数 $c$ を変えてみる。

# %% id="explorer-widget"

# %% [markdown] id="explorer-notes" tags=["notes"]
# **8:00–9:15**
# 左は各主成分が分散に占める割合、右は偏りの大きい単語です。
# このリストの職業は 20 語だけで、ステレオタイプの強いものを多く含みます。
#
# 「$k$ を増やして直接バイアスが下がることはあるか」と尋ねてから、動かします。
# 次にメニューで「貧富」（wealth）を選び、その方向が狙いどおりの意味かを尋ねます。
# JupyterLab なら、会場から出た単語を入力することもできます。
#
# <details><summary>答え</summary>
#
# 下がりません。部分空間を広げても、射影は短くならないからです。
# したがって、$k$ や $c$ が違う値どうしは比較できません。
#
# </details>

# %% [markdown] id="indirect" tags=["slide"]
# ## 間接バイアス：類似度のうち $g$ に由来する割合
# $\beta(w, v) = 1 - \cos(w_\perp, v_\perp) / \cos(w, v)$。$w_\perp$ は $w$ から $g$ 成分を除いたもの。

# %% id="indirect-figure"

# %% [markdown] id="indirect-notes" tags=["notes"]
# **9:15–10:30**
# she や he など、性別を表す語をすべて消しても、性別の影響は残ります。
# どちらも女性側に偏っているというだけで、中立な2語が似てしまうからです。
# そこで両方の語から $g$ 成分を除き、コサイン類似度が何割減るかを測ります。
#
# pitcher（投手）が softball に近いのは当然ですが、receptionist（受付係）にはそのような理由がありません。
# 論文と同じベクトルでも waitress の値は論文と少し違い、原因は分かっていません。
# β はコサイン類似度で割るので、ほぼ無関係な2語では不安定です。

# %% [markdown] id="hard" tags=["slide"]
# ## ハードなバイアス除去は、二段階からなる
# $g$ が張る**バイアス部分空間** $B$ への、単語 $w$ の射影を $w_B$ と書く。
#
# **中立化**：nurse など、性別と無関係であるべき単語に適用する。
# $$w \leftarrow \frac{w - w_B}{\lVert w - w_B \rVert}$$
# **均等化**：king と queen などの対に適用する。$\mu$ は対の平均、$\nu = \mu - \mu_B$。
# $$w \leftarrow \nu + \sqrt{1 - \lVert \nu \rVert^2}\ \frac{w_B - \mu_B}{\lVert w_B - \mu_B \rVert}$$
# その結果、どの中立語も、対の2語から等しい距離になる。

# %% [markdown] id="hard-notes" tags=["notes"]
# **10:30–12:00**
# 中立化（neutralize）は性別の成分を取り除き、残りを長さ 1 に戻します。内積をコサイン類似度として使うには、長さが 1 でなければならないからです。
#
# それだけでは足りません。grandmother と grandfather は $g$ 以外の点でも違うので、babysitter は依然として片方に近いままかもしれません。
# そこで均等化（equalize）は、部分空間の外では2語に同じ成分 $\nu$ を、内側では逆向きの成分を与えます。平方根は長さを 1 にするためです。
# 中立語は部分空間の成分をもたないので、どちらの語との内積も $\nu$ との内積に等しくなります。
#
# 論文は性別に固有の語を 218 語挙げ、分類器でさらに探し、残りをすべて中立化します。

# %% [markdown] id="task" tags=["slide"]
# ## 演習（5分）：単語を中立化する
# 1. **手計算**：$g = (1, 0, 0)$、nurse $= (0.6, 0.8, 0)$ とする。$g$ 成分を除き、長さを 1 に戻そう。
# 2. she $= (0.6, 0, 0.8)$、he $= ({-0.6}, 0, 0.8)$ とする。nurse とのコサイン類似度を、中立化の前と後で求めよう。
# 3. **NumPy**：`neutralize(w, basis)` を書こう。`basis` の各行は、バイアス部分空間の正規直交基底である。
#
# コードは、教材 fairdrop の第4章の演習 `neutralize` で確認できる。

# %% [markdown] id="task-notes" tags=["notes"]
# **12:00–17:00**
# 二人一組で取り組んでもらいます。パソコンがない人も、1 と 2 は解けます。
# 2分たったら、「`basis @ w` は部分空間での `w` の座標」というヒントを出します。
# よくある間違いは、長さを戻し忘れることです。
# 最後の1分で答えを聞いてから、次のスライドに進みます。

# %% [markdown] id="answer" tags=["slide"]
# ## 中立化：射影を引き、長さを戻す
# <details open><summary>手計算の答え</summary>
#
# nurse は (0, 1, 0) になる。she、he とのコサイン類似度は、0.36 と −0.36 から、どちらも 0 に変わる。
#
# </details>

# %% id="exercise"

# %% [markdown] id="answer-notes" tags=["notes"]
# **17:00–17:30**
# 各行を数式と対応させます。射影を引く行と、長さを戻す行です。
# 部分空間が何次元でも、同じコードで動きます。
#
# このスライドには、上のセルが保存したとおりに出ます。発表の前に自分の答えを書いておいてください。
# `show_solution(neutralize)` で教材の解答を表示できます。

# %% [markdown] id="stages" tags=["slide"]
# ## 実際の単語で見る二つの段階
# 中立語（緑）の $g$ 成分が 0 になり、続いて各対が左右対称になる。

# %% id="stages-figure"

# %% [markdown] id="stages-notes" tags=["notes"]
# **17:30–18:15**
# 横軸は $g$、縦軸はほかの多数の方向のうちの一つです。
# 左から中央の図へ、nurse の動きを追います。
# 次に中央から右の図へ、king と queen を追います。2語の違いは残りますが、$g$ の方向だけになります。

# %% [markdown] id="soft" tags=["slide"]
# ## ソフトなバイアス除去は、歪みとバイアスの折衷
# すべての単語に同じ線形変換 $T$ をかける。$T$ は次の問題の解とする。
# $$\min_T\ \lVert W T^\top T W^\top - W W^\top \rVert_F^2 + \lambda\, \lVert N T^\top T g \rVert_F^2$$
#
# - 第1項は、全単語（$W$ の各行）どうしの内積を保つ。
# - 第2項は、中立語（$N$ の各行）を $g$ と直交させる。
#
# $X = T^\top T$ とおけば、凸な半正定値計画問題になる。**論文**：$\lambda = 0.2$。

# %% [markdown] id="soft-notes" tags=["notes"]
# **18:15–19:15**
# 均等化には代償があります。英語の grandfather には「既得権として規制から外す」という動詞の意味があり、それが grandmother にも混ざってしまいます。
# ソフトな方法では、除くか残すかの二択ではなく、λ で加減できます。
# ノルムはフロベニウスノルムなので、どちらの項も二乗和です。
#
# 第1項には単語の組の数だけ成分がありますが、$W$ の特異値分解で 300 × 300 の問題に縮められます。

# %% [markdown] id="lambda" tags=["slide"]
# ## 実演：ソフトな除去で λ を変える
# λ はバイアスの項の重み。論文の 0.2 と、大きな値を試す。

# %% id="lambda-widget"

# %% [markdown] id="lambda-notes" tags=["notes"]
# **19:15–20:30**
# 白丸は変換前、塗った丸は変換後の、性別方向とのコサイン類似度です。
# 「λ を非常に大きくすれば、ハードな方法と同じ結果になるか」と尋ねます。
# それからスライダーを端から端まで動かし、図の題を読みます。
#
# <details><summary>答え</summary>
#
# なりません。一つの線形変換は nurse と she を区別できないので、全単語の $g$ 成分が縮み、she と he もほぼ重なります。
# λ = 0.2 では、ほとんど何も動きません。
# どちらも本発表の結果です。この方法のコードは公開されていないため、論文とは尺度が違う可能性があります。
#
# </details>

# %% [markdown] id="results" tags=["slide"]
# ## 結果：バイアスは減り、性能はほぼ保たれる
# **論文**：ハードな除去で、ステレオタイプな類推は 19% から 6% に減る。単語類似度と類推の三つの評価は 62.3、54.5、57.0 から 62.4、54.1、57.0 になる。

# %% id="results-figure"

# %% [markdown] id="results-notes" tags=["notes"]
# **20:30–21:30**
# 19% と 6% は上位 150 組に対する人の判定なので、引用しかできません。
# 論文のベンチマークは、単語類似度の RG と WS、そして MSR の類推です。
# 本発表とは課題も採点法も違うので、論文の値とではなく、除去の前後で比べてください。
#
# 中立化した語の直接バイアスは、定義から 0 です。残っているのは、actress など性別に固有として残した語の分です。
# つまりこの減少はコードが正しく動いた証拠であって、バイアスが消えた証拠ではありません。

# %% [markdown] id="later" tags=["slide"]
# ## その後の研究：バイアスは隠れただけだった
# **Gonen と Goldberg (2019)**：男女それぞれの側に最も偏っていた 500 語ずつは、ハードな除去の後も、k-means で 92.5% が元の群に分かれる。

# %% id="later-figure"

# %% [markdown] id="later-notes" tags=["notes"]
# **21:30–22:45**
# この論文の題は Lipstick on a Pig（豚に口紅）です。
# 中立化した語に $g$ 成分は残っていませんが、同じ側に偏っていた語どうしは、ほかの方向で近いままです。
# $g$ だけを見る指標では、これを検出できません。
#
# 後の手法である INLP (Ravfogel ら 2020) や LEACE (Belrose ら 2023) は、何を消すかをラベル付きの単語から学習します。
# 線形分類器には効きますが、非線形の分類器はなお二つの群を見分けられます。

# %% [markdown] id="japanese" tags=["slide"]
# ## 日本語のベクトルではどうか（論文にはない実験）
# 「彼女・彼」「母・父」などの対から $g$ を求める。単語リストは言語モデルが作成。

# %% id="japanese-figure"
import os
from pathlib import Path

from IPython.display import Markdown

# 日本語の単語ベクトルのファイル。"japanese-vectors.txt" を自分のファイルの場所に書き換える。
japanese_file = Path(os.environ.get("JAPANESE_VECTORS", "japanese-vectors.txt")).expanduser()

if japanese_file.exists():
    japanese = words.load(japanese_file, limit=50_000)
    audit = words.audit_lists("japanese").known(japanese)
    japanese_sub = words.bias_subspace(japanese, audit.defining)
    japanese_bias = words.direct_bias(japanese, audit.neutral, japanese_sub)
    chart = plots.word_strip(
        audit.neutral,
        japanese[audit.neutral] @ japanese_sub.basis[0],
        title=f"職業 {len(audit.neutral)} 語の直接バイアスは {japanese_bias:.3f}（{japanese.source}）",
        ends=("女性", "男性"),
    )
else:
    chart = Markdown("（日本語のベクトルのファイルが見つからないため、図はありません。）")
chart

# %% [markdown] id="japanese-notes" tags=["notes"]
# **22:45–23:45**
# 教材の監査ノートブック（`B_audit.ipynb`）と同じ手順を、日本語のベクトルに当てはめた結果です。
# 教材に付属するスライドの図は、chiVe の約2万語で計算しています。
# 両端の職業が自分の思い浮かべるステレオタイプと合うか、会場に尋ねます。
#
# 単語リストは母語話者の確認を受けていません。
# コーパスも単語リストも違うので、英語の値と比べて「日本語のほうが偏っている」などとは言えません。
# また、「看護師」が「看護」と「師」に分かれるかどうかなど、結果は単語分割にも左右されます。

# %% [markdown] id="questions" tags=["slide"]
# ## 議論のための問い
# 論文は性別方向を見つけ、それに沿ってバイアスを測り、取り除いた。
#
# 1. この手法は、指標が測るものをそのまま取り除く。どんな独立の検証があれば納得できるか。
# 2. どの語が中立かは、誰が決めるべきか。「髭」や「妊娠」は中立か。
# 3. 看護師の多くが女性なら、nurse の偏りはバイアスか、事実か。答えは用途によって変わるか。
# 4. 一本の軸は何を見落とすか。ノンバイナリーの人や、日本語の場合はどうか。

# %% [markdown] id="questions-notes" tags=["notes"]
# **23:45–25:00**
# 一文でまとめてから問いを読み上げ、このスライドを映したまま議論に入ります。
#
# 問い 1 では、履歴書の検索で誰が上位に来るかなど、応用での検証に話を向けます。
# 問い 3 では、偏りを残したい歴史研究者と、集団についての事実が個人の評価になってしまう採用担当者を対比します。
# 問い 4 では、軸の 0 は「偏りがない」という意味で、「ノンバイナリー」ではないことを指摘します。
