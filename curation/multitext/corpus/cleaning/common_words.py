"""The commonest words of the languages that most often stray into a corpus, the commonest first."""

LISTED = {
    "arb_Arab": """في من على أن إلى التي عن الذي مع هذا ما لا هذه أو كان بين ذلك بعد كما حيث قد كل
        لم هو كانت خلال هي غير حتى قبل إن ثم عند يمكن وقد أي""",
    "deu_Latn": """der die und in den von zu das mit ist sich des auf für im nicht dem ein eine als
        auch es an er aus sie werden hat dass nach wird bei einer um sind noch wie einem über
        ich""",
    "eng_Latn": """the of and to in a is that for was as with it on by are be from at or his this an
        he which not have were has you they but their had its can been also will who we would she
        there when what more than these into other""",
    "fra_Latn": """de la le et les l à des d en un du une est dans que qui il pour a par au sur pas
        plus s qu se ce sont ne avec ou son n aux été comme elle mais ont sa ses cette on être nous
        vous je était ils leur c peut entre ces même aussi très fait""",
    "hin_Deva": """के में है की और से का को हैं एक पर कि लिए यह किया भी नहीं ने था गया इस जो साथ करने
        कर या तो ही थे जाता अपने कुछ थी होता""",
    "ind_Latn": """yang dan di dengan untuk dari ini dalam pada tidak itu adalah akan ke oleh juga
        atau sebagai mereka dapat ada karena lebih telah bahwa saya sudah tersebut menjadi""",
    "ita_Latn": """di e il la in che a un per è del l della i le una si con da non dei nel al più
        come sono ha delle alla dell gli anche nella ma o ad lo questo essere stato""",
    "por_Latn": """de a o e que do da em um para os com uma no é na se não por as dos mais como ao
        foi das à ou seu sua são pelo mas pela ser ele também nos tem muito""",
    "rus_Cyrl": """в и на не с что по а как к из он это от за для о у его но был я то также было же
        или все при она они до их только были который""",
    "spa_Latn": """de la el en y que a los se del las un por con una es no para su al como lo más o
        sus fue pero este ha son entre también esta le sobre ser sin muy cuando puede""",
    "swh_Latn": """ya na wa kwa katika za ni la kuwa cha kama vya kwamba hiyo hata lakini au kutoka
        yake ili pia zaidi baada huo kwenye hii sana wakati""",
}

# By Zipf's law, a word's share of a text falls with its rank.
SHARES = {
    language: {word: 0.1 / rank for rank, word in enumerate(text.split(), 2)}
    for language, text in LISTED.items()
}
