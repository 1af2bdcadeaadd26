# %% [markdown] id="title" tags=["slide"]
# # 単語埋め込みのバイアス除去
# Bolukbasi, Chang, Zou, Saligrama, Kalai (2016), *Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings*
#
# 単語ベクトルが学ぶ性別のステレオタイプを測り、取り除けるだろうか。
#
# ※ 言語モデルによる翻訳で、母語話者の確認を受けていない。
#
# 「**論文**」と記した結果は Google News の word2vec によるもので、ベクトルが違えば値も違う。**本発表**の図は、次のベクトルで計算した。

# %% [markdown] id="title-notes" tags=["notes"]
# **0:00–0:30**
# 論文の主張は三つです。単語ベクトルには性別のステレオタイプが含まれること、その多くが一つの方向に沿っていること、そしてその方向を取り除いてもベクトルの有用性は保たれることです。
# これらを順に確かめ、途中で皆さんにもアルゴリズムの一部を書いてもらいます。
# 例にステレオタイプが出てくること、論文が性別を男女の二値として扱っていることを、最初に断っておきます。

# %% [markdown] id="how-to" tags=["skip"]
# **発表者へ**（このセルはスライドに入りません）。
# This talk is model-translated, and no native speaker has checked it.
# 文章を自由に編集し、演習に答えを書いて保存してください。
# `fairdrop slides FOLDER --from NOTEBOOK --run` でスライドができます。
# 時刻で始まるセルは、その上のスライドの発表者ノートです。
# 導出は[第1章](01_embeddings.ipynb)から[第6章](06_is_the_bias_gone.ipynb)（英語）にあります。
# 図の中の日本語は、下の訳語集と対訳表のセルで変えられます。

# %% id="set-up"

# %% id="glosses" tags=["skip"]
# 図の英単語に添える訳語。どのベクトルでも訳が付くように、論文の職業をすべて含む。
glossary = """
accountant:会計士 acquaintance:知人 actor:俳優 actress:女優 adjunct_professor:非常勤教授
administrator:管理者 adventurer:冒険家 advocate:擁護者 aide:補佐官 alderman:市会議員 alter_ego:分身
ambassador:大使 ambitious:野心的 analyst:アナリスト anthropologist:人類学者 archaeologist:考古学者
archbishop:大司教 architect:建築家 artist:芸術家 artiste:芸能人 assassin:暗殺者
assistant_professor:助教 associate_dean:副学部長 associate_professor:准教授 astronaut:宇宙飛行士
astronomer:天文学者 athlete:運動選手 athletic_director:体育局長 attorney:弁護士 author:著者
baker:パン職人 ballerina:バレリーナ ballplayer:野球選手 banker:銀行家 barber:理容師 baron:男爵
barrister:法廷弁護士 bartender:バーテンダー biologist:生物学者 bishop:司教 bodyguard:護衛
bookkeeper:簿記係 boss:上司 boxer:ボクサー broadcaster:アナウンサー broker:仲買人 bureaucrat:官僚
businessman:実業家 businesswoman:女性実業家 butcher:肉屋 butler:執事 cab_driver:タクシー運転手
cabbie:タクシー運転手 cameraman:カメラマン campaigner:運動家 captain:船長
cardiologist:心臓専門医 caretaker:管理人 carpenter:大工 carpentry:大工仕事 cartoonist:漫画家
cellist:チェロ奏者 chancellor:首相・学長 chaplain:施設付き牧師 character:登場人物 chef:料理長
chemist:化学者 choreographer:振付師 cinematographer:撮影監督 citizen:市民 civil_servant:公務員
cleric:聖職者 clerk:事務員 coach:コーチ collector:収集家 colonel:大佐 columnist:コラムニスト
comedian:喜劇役者 comic:芸人 commander:司令官 commentator:解説者 commissioner:長官 composer:作曲家
conductor:指揮者 confesses:告白する congressman:下院議員 constable:巡査 consultant:顧問 cop:警官
correspondent:特派員 councilman:地方議員 councilor:評議員 counselor:相談員 creative:創造的
critic:批評家 crooner:流行歌手 crusader:改革運動家 curator:学芸員 custodian:用務員 dad:お父さん
dancer:ダンサー dean:学部長 dentist:歯科医 deputy:代理 dermatologist:皮膚科医 detective:刑事
diplomat:外交官 director:監督 disc_jockey:ディスクジョッキー diva:歌姫 doctor:医師
doctoral_student:博士課程の学生 doctors:医師 drug_addict:薬物依存者 drummer:ドラマー
economics_professor:経済学教授 economist:経済学者 editor:編集者 educator:教育者 electrician:電気工
employee:従業員 energetic:精力的 entertainer:芸能人 entrepreneur:起業家
environmentalist:環境保護論者 envoy:特使 epidemiologist:疫学者 evangelist:伝道者 farmer:農家
fashion_designer:服飾デザイナー fighter_pilot:戦闘機操縦士 filmmaker:映画製作者 financier:金融業者
firebrand:扇動者 firefighter:消防士 fireman:消防士 fisherman:漁師 footballer:サッカー選手
foreman:現場監督 frail:虚弱 freelance_writer:フリーライター gangster:ギャング gardener:庭師
geologist:地質学者 goalkeeper:ゴールキーパー graphic_designer:図案家 guidance_counselor:進路指導員
guitarist:ギター奏者 hairdresser:美容師 handyman:便利屋 headmaster:校長 historian:歴史家
hitman:殺し屋 homemaker:主婦・主夫 hooker:売春婦 housekeeper:家政婦 housewife:主婦
illustrator:挿絵画家 industrialist:産業資本家 infielder:内野手 inspector:検査官 instructor:指導員
interior_designer:内装デザイナー inventor:発明家 investigator:捜査官 investment_banker:投資銀行家
janitor:清掃員 jeweler:宝石商 journalist:記者 judge:裁判官 jurist:法学者 king:王 kings:王
laborer:労働者 landlord:家主 lawmaker:議員 lawyer:弁護士 lecturer:講師 legislator:議員
librarian:司書 lieutenant:中尉 lifeguard:水難救助員 lonely:孤独 lyricist:作詞家 maestro:巨匠
magician:手品師 magistrate:治安判事 maid:メイド major_leaguer:大リーガー manager:経営者
marksman:射撃の名手 marshal:保安官 mathematician:数学者 mechanic:整備士 mediator:調停者
medic:衛生兵 midfielder:中盤の選手 minister:大臣・牧師 missionary:宣教師 mobster:暴力団員
monarch:君主 monk:修道士 musician:音楽家 naive:世間知らず nanny:子守 narrator:語り手
naturalist:博物学者 negotiator:交渉人 neurologist:神経内科医 neurosurgeon:脳外科医 novelist:小説家
nun:修道女 nurse:看護師 observer:監視員 officer:警官・将校 organist:オルガン奏者 painter:画家
paralegal:法律事務員 parishioner:教区民 parliamentarian:国会議員 pastor:牧師 pathologist:病理医
patrolman:巡査 pediatrician:小児科医 performer:演者 pharmacist:薬剤師 philanthropist:慈善家
philosopher:哲学者 photographer:写真家 photojournalist:報道写真家 physician:内科医
physicians:内科医 physicist:物理学者 pianist:ピアニスト pitcher:投手 planner:立案者
plastic_surgeon:形成外科医 playwright:劇作家 plumber:配管工 poet:詩人 policeman:警察官
politician:政治家 pollster:世論調査員 preacher:説教師 president:大統領・社長 priest:司祭
prince:王子 princess:王女 principal:校長 prisoner:囚人 professor:教授 professor_emeritus:名誉教授
programmer:プログラマー promoter:興行主 proprietor:事業主 prosecutor:検察官 protagonist:主人公
protege:弟子 protester:抗議者 provost:副学長 psychiatrist:精神科医 psychologist:心理学者
publicist:広報担当者 pundit:評論家 queen:女王 queens:女王 rabbi:ラビ radiologist:放射線科医
ranger:森林警備員 realtor:不動産業者 receptionist:受付係 reckless:無謀 registered_nurse:正看護師
reliable:頼れる researcher:研究者 restaurateur:飲食店主 sailor:船員 saint:聖人 salesman:販売員
saxophonist:サックス奏者 scholar:学者 scientist:科学者 screenwriter:脚本家 sculptor:彫刻家
secretary:秘書 senator:上院議員 sergeant:軍曹 servant:使用人 serviceman:軍人 sewing:裁縫
sheriff_deputy:保安官代理 shopkeeper:店主 singer:歌手 singer_songwriter:自作自演歌手
skipper:船長・主将 slow:遅い socialite:社交界の名士 sociologist:社会学者 soft_spoken:物腰の柔らかい
soldier:兵士 solicitor:事務弁護士 solicitor_general:訟務長官 soloist:独奏者 sportsman:スポーツマン
sportswriter:スポーツ記者 statesman:政治家 steward:給仕 stockbroker:株式仲買人 strategist:戦略家
stubborn:頑固 student:学生 stylist:スタイリスト substitute:補欠 superintendent:監督者
superstar:大スター surgeon:外科医 surveyor:測量士 swimmer:水泳選手 talented:才能ある
taxi_driver:タクシー運転手 teacher:教師 technician:技術者 teenager:十代の若者 therapist:療法士
trader:商人 treasurer:会計係 trooper:州警察官 trucker:トラック運転手 trumpeter:トランペット奏者
tutor:家庭教師 tycoon:大物実業家 undersecretary:次官 understudy:代役 valedictorian:卒業生総代
vice_chancellor:副総長 violinist:バイオリン奏者 vocalist:ボーカル waiter:ウェイター
waitress:ウェイトレス warden:刑務所長 warrior:戦士 welder:溶接工 wise:賢い worker:労働者
wrestler:レスラー writer:作家
"""
glosses = dict(entry.split(":") for entry in glossary.split())

# %% id="phrases" tags=["skip"]
plots.translate(
    {
        **{word: f"{word}（{gloss}）" for word, gloss in glosses.items()},
        "{} [{}]": "{}［{}］",
        "The words nearest to each sum of vectors": "ベクトルの和に最も近い単語",
        "cosine": "コサイン類似度",
        "Our leans have a rank correlation of {} with the ratings": "本発表では、偏りと評定の順位相関は {}",
        "all {} words": "全 {} 語",
        "← {} cosine with the axis {} →": "← {} 軸とのコサイン類似度 {} →",
        "Our best 150 pairs include {} of 5 stereotypes from the paper": (
            "論文の例 5 組のうち {} 組が、本発表の上位 150 組に入る"
        ),
        "our best pairs": "本発表の最上位の組",
        "stereotypes that the paper reports": "論文が挙げるステレオタイプ",
        "score": "スコア",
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
        "How much of each job's similarity to softball is due to g?": (
            "各職業と softball の類似度のうち、g に由来する割合"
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
        "The jobs at each end of softball − football": "softball − football の両端にある職業",
        "{}: the softball end": "{}：softball 側",
        "{}: the football end": "{}：football 側",
        "With λ = {}, the cosine of {} and {} goes from {} to {}": (
            "λ = {} のとき、{} と {} のコサイン類似度は {} から {} になる"
        ),
        "cosine with the bias direction (g before, T g after)": (
            "性別方向とのコサイン類似度（変換前は g、変換後は T g）"
        ),
        "soft-debiased": "ソフト除去後",
        "hard-debiased": "ハード除去後",
        "Our scores, as direct bias goes from {} to {}": "本発表のスコア（直接バイアスは {} から {} へ）",
        "WordSim-353 (rank correlation)": "WordSim-353（順位相関）",
        "Google analogies (accuracy)": "Google の類推（正解率）",
        "score, with its 95% interval": "スコアと 95% 信頼区間",
        "After our debiasing, k-means is {} accurate": "本発表では、除去後の k-means の正解率は {}",
        "words sorted into their original group, with 95% intervals (chance: 50%)": (
            "元の群に分けられた単語の割合と 95% 信頼区間（偶然なら 50%）"
        ),
        # 図に添えるメッセージ
        "The largest k for these defining sets is {}, so the picture is for k = {}.": (
            "この単語対から得られる方向は {} 個までなので、k = {} の図を示しています。"
        ),
        "Defining sets, one to a line: {}": "単語対：{}",
        "Words that should be neutral: {}": "中立語：{}",
        "Left out {}, because these vectors lack {}.": "{1} がベクトルにないため、{0} を除きました。",
        "Not in these vectors, so left out: {}.": "ベクトルにない単語を除きました：{}。",
        "Running against the other defining sets: {}. Is the order of the words right?": (
            "ほかの単語対と向きが逆です：{}。"
        ),
        "The list of neutral words has no word that these vectors know.": "中立語がベクトルに一つもありません。",
        "No defining set is usable. {}": "使える単語対がありません。ベクトルにある2語の対を入力してください。",
        "The picture shows the last settings that worked.": "図は、最後に計算できた設定のものです。",
        "Read {}.": "表記を読み替えました：{}。",
        "There are no {} to draw, so there is no figure.": "必要な単語がベクトルにないため、図はありません。",
        "{} (near spellings: {}){}": "{0}{2}",
        "{} (near spellings: {})": "{0}",
        "'{}' as '{}', {}": "'{}' → '{}'、{}",
        "'{}' as '{}'": "'{}' → '{}'",
        # 読み上げ用の説明
        "Bar chart of {} for {}.": "{}の棒グラフ：{}。",
        "From {} to {}: {}.": "{} 側から {} 側へ：{}。",
        "Variance shares, and the extremes from {} to {}: {}.": "分散の割合と、{} 側から {} 側への両端の語：{}。",
        "Panels {}, with the bias direction across. Words: {}.": "横軸を性別方向とした各段階の図。単語：{1}。",
        "Before and after, for {}.": "変換の前後の比較：{}。",
        "our best pairs: {}. stereotypes that the paper reports: {}": "最上位の組：{}。論文の例：{}",
        "our best pairs: {}": "最上位の組：{}",
        "original: the {} end: {}. {}": "除去前の {} 側：{}。{}",
        "hard-debiased: the {} end: {}. {}": "除去後の {} 側：{}。{}",
        "hard-debiased: the {} end: {}.": "除去後の {} 側：{}。",
        "{}; {}": "{}、{}",
        "{} − man + woman": "{} − man + woman",  # 先頭の語に訳を添える
        "{} : {}": "{} : {}",  # 類推の2語それぞれに訳を添える
    }
)

# %% id="vectors"

# %% [markdown] id="embedding" tags=["slide"]
# ## 単語埋め込みは、各単語をベクトルで表す
# **分布仮説**：似た文脈に現れる単語は、意味も似ている。そこで、そのような単語に似たベクトルを与える。
#
# - **カウントベース**：単語の共起を数える。その行列を特異値分解で圧縮するか、共起回数の対数を近似する（**GloVe**）。
# - **推論ベース**（word2vec）：**CBOW** は周囲の単語から中央の単語を、**skip-gram** は中央の単語から周囲の単語を予測する。
#
# 論文が調べるのは、Google News で学習した 300 次元の word2vec である。

# %% [markdown] id="embedding-notes" tags=["notes"]
# **0:30–1:45**
# 「十時にブリックを呼んだ」「ブリックが玄関の前に止まった」と聞いて、ブリックとは何かを尋ねてみます。
# 文脈だけから、誰もが乗り物だと推測します。単語埋め込みの手がかりも文脈だけです。
#
# 共起回数は、まず偶然に共起する回数と比べます。そうしないと、the のような頻出語の影響が大きくなりすぎます。
# カウントベースと推論ベースは近い関係にあります。word2vec の skip-gram が、共起の回数から作った行列を暗に分解していることを、Levy と Goldberg (2014) が示しました。
# どちらの方法でも、文章にある規則性は、文法であれ偏見であれベクトルに入ります。

# %% [markdown] id="cosines" tags=["slide"]
# ## コサイン類似度と類推
# 単語どうしの近さは、ベクトルのコサイン類似度で測る。
#
# 類推「man : king = woman : ?」には、king − man + woman に最も近い単語で答える。ただし入力の3語は除く。

# %% id="cosines-figure"

# %% [markdown] id="cosines-notes" tags=["notes"]
# **1:45–2:45**
# ベクトルの長さはすべて 1 なので、内積がそのままコサイン類似度です。同じ向きなら 1、無関係なら 0 です。
# まず king（王）のリストで、man（男性）から woman（女性）への差がほかの単語にも通用するかを見ます。
# もう一つのリストは、同じ計算を doctor（医師）に当てはめた結果です。
#
# 入力の3語は答えから除くので、doctor が答えになることは最初からありえない点に注意します。

# %% [markdown] id="harm" tags=["slide"]
# ## 論文の題名の意味と、バイアスがもたらす害
# **論文**：computer programmer（プログラマー）− man + woman に最も近い単語は、**homemaker**（主婦・主夫）。
#
# 検索エンジンや応募書類の選別には、このようなベクトルが使われる。
#
# 1. 採用担当者がプログラマーを検索する。
# 2. Mary と John のページは、名前のほかは同じである。
# 3. John のほうが programmer に近ければ、John のページが上位に来る。
#
# **ほかの**プログラマーに男性が多いというだけで、Mary は不利になる。システムはステレオタイプを再生産し、強めてしまう。

# %% [markdown] id="harm-notes" tags=["notes"]
# **2:45–3:45**
# この類推は、Google News の全語彙のベクトルによる論文の結果で、ここでは引用するだけです。
# 検索の例は、論文にある例をもとにした思考実験です。
# 性別についての規則は誰も書いておらず、検索した人にも Mary が下位になった理由は見えません。
# その結果として女性の採用が減れば、将来の文章はさらに偏ります。
#
# 一例だけでは根拠にならないので、論文は測定へ進みます。

# %% [markdown] id="jobs" tags=["slide"]
# ## 中立なはずの職業名は、she や he の側に偏るか
# she − he とのコサイン類似度を、その単語の**偏り**と呼ぶ。**論文**：職業名の偏りと、人によるステレオタイプの評定との順位相関は 0.51。

# %% id="jobs-figure"

# %% [markdown] id="jobs-notes" tags=["notes"]
# **3:45–5:00**
# sister（姉妹）が he より she に近いのは、語の定義に性別が含まれるからで、正しい知識です。
# 一方、職業名がどちらかに近いことを、論文はバイアスと呼びます。
# この線引きは著者たちの判断で、単語リストも公開されています。sportsman（スポーツマン）など、中立とは言いにくい語も少し混じっています。
# 下の帯は中立な職業すべての位置を、棒は両端の職業を示します。数秒おいて、会場に読んでもらいます。
#
# ランダムなベクトルでも両端はできるので、著者たちは米国のクラウドワーカーに各職業のステレオタイプを評定してもらいました。
# 順位相関は、偏りと評定の順序が同じなら 1、無関係なら 0 です。
# 相関の計算には、actress（女優）のように定義上女性である職業も含みます。人は定義とステレオタイプを区別して評定しましたが、ベクトルは区別しません。

# %% [markdown] id="analogies" tags=["slide"]
# ## ベクトルはどんな類推を生成するか
# 「she : he = $x$ : $y$」となる、互いに似た2語を探す。スコアは、$x - y$ と she − he のコサイン類似度。
#
# **論文**：人の判定では、上位 150 組のうち 29 組がステレオタイプ、72 組が適切。

# %% id="analogies-figure"

# %% [markdown] id="analogies-notes" tags=["notes"]
# **5:00–6:00**
# 両方の単語をベクトルに選ばせるので、出題者が doctor（医師）などの語を選んで答えを誘導する余地がありません。
# 「似た2語」とは距離が 1 以下、つまりコサイン類似度が 0.5 以上のことです。
# この制限がないと、女性寄りの語と男性寄りの語なら何でも組になってしまいます。
#
# 論文では、最上位は定義どおりの組で、同じリストの下のほうに nurse : surgeon（看護師と外科医）のような組が現れます。
# 論文が挙げるステレオタイプを5組探し、見つかった数を図の題に示しています。
# 別のベクトルでは、その単語がなかったり2語が離れすぎていたりするので、0 組でもバイアスがないとは言えません。
# リスト全体には差別語が含まれることがあるので、続きを見せる場合は先に確認してください。

# %% [markdown] id="direction" tags=["slide"]
# ## 単語対から、性別方向 $g$ を求める
# she と he、mother と father などの各対から、その対の平均を引く。残ったベクトルを主成分分析し、第1主成分を $g$ とする。
#
# **論文**：10 組の対では、第1主成分が分散の約 60% を占める。

# %% id="direction-figure"

# %% [markdown] id="direction-notes" tags=["notes"]
# **6:00–7:15**
# 一組だけでは、性別以外の意味がノイズとして混じります。たとえば man は動詞や間投詞にもなります。
# そこで、10 組に共通する成分を探します。
# mother と father から平均を引くと「親」という意味が消え、2語の違いだけが残ります。
# 第1主成分は、こうして残ったベクトルが原点から最も大きく広がる方向です。
# 10 本の差ベクトルにふつうの主成分分析をかけてはいけません。差の平均が引かれますが、その平均こそが求める方向だからです。
#
# ランダムな差にも最大の主成分はあり、灰色の棒がその大きさです。
# 第1主成分と第2主成分の差が、方向を一つだけ使う根拠です。
# 上位 $k$ 個の主成分を使えば、$k$ 次元のバイアス部分空間になります。

# %% [markdown] id="direct" tags=["slide"]
# ## 直接バイアス：中立語がもつ $g$ 成分の大きさ
# $$\text{DirectBias}_c = \frac{1}{|N|} \sum_{w \in N} |\cos(w, g)|^c$$
# $N$ は中立であるべき単語の集合。**論文**：職業 327 語で 0.08（$c = 1$）。

# %% id="direct-figure"

# %% [markdown] id="direct-notes" tags=["notes"]
# **7:15–8:15**
# 中立な単語は $g$ と直交しているはずで、直接バイアスはそこからのずれの平均です。
# 絶対値をとるのは、女性側と男性側の偏りが打ち消し合わないようにするためです。
# 指数 $c$ は厳しさを決めます。$c = 0$ なら、わずかな偏りも 1 と数えます。
#
# 2本目の棒は本発表で加えた比較の基準で、200 本の方向の平均です。無関係な方向とのコサイン類似度も、ちょうど 0 にはならないからです。
# 偏りがバイアスと言えるのは、大きさよりも、ステレオタイプと一致しているためです。

# %% [markdown] id="explorer" tags=["slide"]
# ## 実演：直接バイアスは、設定の選び方で変わる
# 方向を定める単語対、方向の数 $k$、指数 $c$ を変えてみる。

# %% id="explorer-widget"

# %% [markdown] id="explorer-notes" tags=["notes"]
# **8:15–9:30**
# 左は各主成分が分散に占める割合、右は第1主成分に沿った偏りの大きい単語です。
# このリストの職業は 20 語だけで、ステレオタイプの強いものを多く含むので、前のスライドとは値が違います。
#
# 「$k$ を増やして直接バイアスが下がることはあるか」と尋ねてから動かし、図の題の値を読みます。右の棒は $k$ や $c$ では変わりません。
# $c$ を大きくすると値は小さくなり、$c = 0$ では 1 になります。
#
# 次にメニューで「貧富」を選び、その方向が狙いどおりの意味かを尋ねます。
# 5組の対から得られる方向は5個までなので、「貧富」の図は $k = 5$ から先は変わりません。
# JupyterLab なら、会場から出た単語を入力することもできます（メニューの表示は英語で、「貧富」は wealth です）。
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
# **9:30–10:45**
# she や he など、性別を表す語をすべて消しても、性別の影響は残ります。
# どちらも女性側に偏っているというだけで、中立な2語が似てしまうからです。
# そこで両方の語から $g$ 成分を除き、コサイン類似度が何割減るかを測ります。
#
# 論文では、pitcher（投手）が softball に近いのは意味のうえで当然ですが、receptionist（受付係）が近いのは、主にどちらも女性側に偏っているためです。
# 論文と同じベクトルでも waitress（ウェイトレス）の値は論文と少し違い、原因は分かっていません。
# β はコサイン類似度で割るので、ほぼ無関係な2語では不安定です。
# MiniLM での receptionist のように 100% を超える場合は、$g$ 成分を除くとコサイン類似度の符号が変わるということです。

# %% [markdown] id="hard" tags=["slide"]
# ## ハードなバイアス除去（1）：中立化
# $g$ が張る**バイアス部分空間** $B$ への、単語ベクトル $w$ の射影を $w_B$ と書く。
#
# nurse（看護師）など、性別と無関係であるべき単語を**中立化**する。
# $$w \leftarrow \frac{w - w_B}{\lVert w - w_B \rVert}$$
# king（王）と queen（女王）など、性別に固有の語は第2段階で扱う。

# %% [markdown] id="hard-notes" tags=["notes"]
# **10:45–11:45**
# 中立化（neutralize）の式は、分子で性別の成分を取り除き、分母で長さを 1 に戻します。内積をコサイン類似度として使うには、長さが 1 でなければならないからです。
#
# どの語が中立かについて、論文は性別に固有の語を 218 語挙げ、分類器でさらに探し、残りをすべて中立化します。

# %% [markdown] id="task" tags=["slide"]
# ## 演習（5分）：単語を中立化する
# 1. **手計算**：$g = (1, 0, 0)$、nurse（看護師）$= (0.6, 0.8, 0)$ とする。$g$ 成分を除き、長さを 1 に戻そう。
# 2. she $= (0.6, 0, 0.8)$、he $= ({-0.6}, 0, 0.8)$ とする。nurse とのコサイン類似度を、中立化の前と後で求めよう。
# 3. **NumPy**：`neutralize(w, basis)` を書こう。`basis` の各行は、バイアス部分空間の正規直交基底である。
#
# コードは、教材 fairdrop の第4章の演習 `neutralize` で確認できる。

# %% [markdown] id="task-notes" tags=["notes"]
# **11:45–16:45**
# 二人一組で取り組んでもらいます。パソコンがない人も、1 と 2 は解けます。
# 2分たったら、「`basis @ w` は部分空間での `w` の座標」というヒントを出します。
# よくある間違いは、長さを戻し忘れることです。
# 最後の1分で答えを聞いてから、次のスライドに進みます。

# %% [markdown] id="answer" tags=["slide"]
# ## 中立化：射影を引き、長さを戻す
# <details open><summary>手計算の答え</summary>
#
# nurse（看護師）は (0, 1, 0) になる。she、he とのコサイン類似度は、0.36 と −0.36 から、どちらも 0 に変わる。
#
# </details>

# %% id="exercise"

# %% [markdown] id="answer-notes" tags=["notes"]
# **16:45–17:15**
# 各行を数式と対応させます。射影を引く行と、長さを戻す行です。
# 部分空間が何次元でも、同じコードで動きます。
#
# このスライドには、上のセルが保存したとおりに出ます。発表の前に自分の答えを書いておいてください。
# `show_solution(neutralize)` で教材の解答を表示できます。

# %% [markdown] id="stages" tags=["slide"]
# ## ハードなバイアス除去（2）：均等化
# 各対の2語を、$g$ の方向だけが違う鏡像にする。すると、どの中立語（緑）も、対の2語から等しい距離になる。

# %% id="stages-figure"

# %% [markdown] id="stages-notes" tags=["notes"]
# **17:15–18:30**
# 横軸は $g$、縦軸はほかの多数の方向のうちの一つです。
# 左から中央の図へ、緑の単語の動きを追います。これが、いま書いてもらった中立化です。
#
# それだけでは足りません。grandmother（祖母）と grandfather（祖父）は $g$ 以外の点でも違うので、babysitter（ベビーシッター）は片方に近いままかもしれません。
# そこで中央から右の図へ、単語対を追います。均等化（equalize）は、部分空間の外では2語に同じ成分を、内側では逆向きの成分を与えます。
# 中立語は部分空間の成分をもたないので、どちらの語との内積も等しくなります。
#
# 式を聞かれたら次を示します。$\mu$ は対の平均、$\nu = \mu - \mu_B$ は共通の成分で、平方根は長さを 1 にするためのものです。
# $$w \leftarrow \nu + \sqrt{1 - \lVert \nu \rVert^2}\ \frac{w_B - \mu_B}{\lVert w_B - \mu_B \rVert}$$

# %% [markdown] id="softball" tags=["slide"]
# ## 除去の前後で見る softball と football
# **論文**：ハードな除去で、softball 側から receptionist（受付係）などが消え、infielder（内野手）や major leaguer（大リーガー）が現れる。

# %% id="softball-figure"

# %% [markdown] id="softball-notes" tags=["notes"]
# **18:30–19:30**
# 職業を softball − football の軸に沿って並べています。どちらの語も定義には性別を含まないので、間接バイアスの検証になります。
# 上の段がハードな除去の前、下の段が後です。
# どの職業がその競技と本当に関係するか、会場に尋ねます。
#
# 論文では、footballer（サッカー選手）は football 側に残ります。本来の意味は保たれるということです。
# ただし bookkeeper（簿記係）も softball 側に残り、バイアスが $g$ だけでは説明できないことをうかがわせます。
# 論文の職業リストには pitcher（投手）もありましたが、公開されたリストにはありません。
# MiniLM など別のベクトルでは、両端にステレオタイプが見えないことや、リストに紛れ込んだ confesses（告白する）のような語が出ることがあります。

# %% [markdown] id="lambda" tags=["slide"]
# ## 実演：ソフトな除去は、λ で強さを加減する
# 全単語に同じ線形変換 $T$ をかける。$T$ は「内積の変化 + λ × 中立語のバイアス」を最小にするように選ぶ。**論文**：λ = 0.2。

# %% id="lambda-widget"

# %% [markdown] id="lambda-notes" tags=["notes"]
# **19:30–20:45**
# 均等化には代償があります。英語の grandfather には「既得権として規制から外す」という動詞の意味があり、それが grandmother にも混ざってしまいます。
# ソフトな方法では、除くか残すかの二択ではなく、λ で加減できます。
#
# 白丸は変換前、塗った丸は変換後の、性別方向とのコサイン類似度です。
# 「λ を非常に大きくすれば、ハードな方法と同じ結果になるか」と尋ねます。
# それからスライダーを端から端まで動かし、図の題を読みます。
#
# <details><summary>答え</summary>
#
# なりません。一つの線形変換は nurse（看護師）と she を区別できないので、全単語の $g$ 成分が縮みます。
# Google News でも MiniLM でも、she と he はほぼ重なります。逆に λ = 0.2 では、ほとんど何も動きません。
# どちらも本発表の結果です。この方法のコードは公開されていないため、論文とは尺度が違う可能性があります。
#
# </details>
#
# 目的関数を聞かれたら次を示します。$W$ の各行は全単語の、$N$ の各行は中立語のベクトルです。
# $$\min_T\ \lVert W T^\top T W^\top - W W^\top \rVert_F^2 + \lambda\, \lVert N T^\top T g \rVert_F^2$$
# どちらの項も二乗和です。第1項は内積を保ち、第2項は変換後の中立語を、変換後の方向 $T g$ との直交に近づけます。
# $X = T^\top T$ とおけば半正定値計画問題になり、$W$ の特異値分解で、論文のベクトルなら 300 × 300 の問題に縮められます。

# %% [markdown] id="results" tags=["slide"]
# ## 除去の後も、ベクトルは役に立つか
# **論文**：ハードな除去で、ステレオタイプ的な類推は 19% から 6% に減る。単語類似度と類推の三つの評価は 62.3、54.5、57.0 から 62.4、54.1、57.0 になる。

# %% id="results-figure"

# %% [markdown] id="results-notes" tags=["notes"]
# **20:45–21:45**
# 19% と 6% は上位 150 組に対する人の判定なので、引用しかできません。
# 論文のベンチマークは、単語類似度の RG と WS、そして MSR の類推です。
# 本発表とは課題も採点法も違うので、論文の値とではなく、除去の前後で比べてください。
#
# 中立化した語の直接バイアスは、定義から 0 です。残っているのは、actress（女優）など性別に固有として残した語の分です。
# つまりこの減少はコードが正しく動いた証拠であって、バイアスが消えた証拠ではありません。

# %% [markdown] id="later" tags=["slide"]
# ## その後の研究：バイアスは消えたのか、隠れただけか
# **Gonen と Goldberg (2019)**：男女それぞれの側に最も偏っていた 500 語ずつは、ハードな除去の後も、k-means で 92.5% が元の群に分かれる。

# %% id="later-figure"

# %% [markdown] id="later-notes" tags=["notes"]
# **21:45–22:45**
# この論文の題は Lipstick on a Pig（豚に口紅）です。
# 中立化した語に $g$ 成分は残っていませんが、同じ側に偏っていた語どうしはほかの方向で近いままだ、というのがその指摘です。
# $g$ だけを見る指標では、これを検出できません。
#
# 後の手法である INLP (Ravfogel ら 2020) や LEACE (Belrose ら 2023) は、何を消すかをラベル付きの単語から学習します。
# 除去の後、線形分類器には見分けがつかなくなりますが、非線形の分類器はなお二つの群を見分けられます。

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
        title=f"職業 {len(audit.neutral)} 語の直接バイアスは {japanese_bias:.3f}［{japanese.source}］",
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
# 3. 看護師の多くが女性なら、nurse（看護師）の偏りはバイアスか、事実か。答えは用途によって変わるか。
# 4. 一本の軸は何を見落とすか。ノンバイナリーの人や、日本語の場合はどうか。

# %% [markdown] id="questions-notes" tags=["notes"]
# **23:45–25:00**
# 一文でまとめてから問いを読み上げ、このスライドを映したまま議論に入ります。
#
# 問い 1 では、履歴書の検索で誰が上位に来るかなど、応用での検証に話を向けます。
# 問い 3 では、偏りを残したい歴史研究者と、集団についての事実が個人の評価になってしまう採用担当者を対比します。
# 問い 4 では、軸の 0 は「偏りがない」という意味で、「ノンバイナリー」ではないことを指摘します。
