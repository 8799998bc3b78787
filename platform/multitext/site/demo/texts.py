"""The demo's sentences. The translations are model-translated: no native speaker has seen them."""

SENTENCES = [
    ("The rain came today.", "La pluie est arrivée aujourd’hui."),
    ("The children went to school.", "Les enfants sont allés à l’école."),
    ("My mother sells rice at the market.", "Ma mère vend du riz au marché."),
    ("The water of the river is cold.", "L’eau du fleuve est froide."),
    ("The teacher bought a new book.", "Le maître a acheté un nouveau livre."),
    ("Our village is far away.", "Notre village est loin."),
    ("My father works in the field.", "Mon père travaille au champ."),
    ("We will eat fish tomorrow.", "Nous mangerons du poisson demain."),
    ("The child drank the milk.", "L’enfant a bu le lait."),
    ("This tree is big.", "Cet arbre est grand."),
    ("We write in our own language.", "Nous écrivons dans notre propre langue."),
    ("The road is good now.", "La route est bonne maintenant."),
    ("The water of the well is cold.", "L’eau du puits est froide."),
    (
        "The bus leaves at 7, so come to the station before sunrise.",
        "Le car part à 7 heures, alors viens à la gare avant le lever du soleil.",
    ),
    (
        "Boil the water before you give it to a baby.",
        "Faites bouillir l’eau avant de la donner à un bébé.",
    ),
    (
        "The clinic opens on Monday and on Thursday.",
        "Le dispensaire ouvre le lundi et le jeudi.",
    ),
    ("How much does a sack of onions cost?", "Combien coûte un sac d’oignons ?"),
    (
        "The farmers planted 120 mango trees along the river.",
        "Les paysans ont planté 120 manguiers le long du fleuve.",
    ),
    (
        "My grandmother knows many stories about the hare and the hyena.",
        "Ma grand-mère connaît beaucoup de contes sur le lièvre et l’hyène.",
    ),
    (
        "When the bridge was built, the market grew quickly.",
        "Quand le pont a été construit, le marché a vite grandi.",
    ),
    (
        "Charge your phone while the sun is on the panel.",
        "Recharge ton téléphone pendant que le soleil donne sur le panneau.",
    ),
    (
        "The women of the cooperative dry the fish on wooden racks.",
        "Les femmes de la coopérative sèchent le poisson sur des claies en bois.",
    ),
    (
        "A mosquito net protects the whole family at night.",
        "Une moustiquaire protège toute la famille pendant la nuit.",
    ),
    (
        "The pupils read aloud, and then they copy the lesson.",
        "Les élèves lisent à voix haute, puis ils recopient la leçon.",
    ),
    (
        "After the harvest, everyone gathers to sing and dance.",
        "Après la récolte, tout le monde se réunit pour chanter et danser.",
    ),
]
"""Each in English and French."""

DOCUMENTS = {"A day in the village": 13, "Errands": 4, "Through the year": 8}
"""Their titles, and how many of the sentences each has."""

NKO = [
    "ߛߊ߲ߖߌ ߣߊ߬ߘߊ߫ ߓߌ߬.",
    "ߘߋ߲ ߠߎ߬ ߕߊ߯ߘߊ߫ ߞߊ߬ߙߊ߲߬ߕߊ ߟߊ߫.",
    "ߒ ߣߊ ߦߋ߫ ߡߊ߬ߟߏ ߝߋ߬ߙߋ߬ ߟߊ߫ ߟߐ߯ߝߍ߬.",
    "ߓߊ ߖߌ ߛߎߡߊߣߍ߲߫.",
    "ߞߊ߬ߙߊ߲߬ߡߐ߮ ߞߊ߬ ߞߊ߬ߝߊ߬ ߞߎߘߊ ߛߊ߲߬.",
    "ߊ߲ ߠߊ߫ ߛߏ ߞߊߖߊ߲߫.",
    "ߒ ߝߊ ߦߋ߫ ߓߊ߯ߙߊ߫ ߟߊ߫ ߛߍ߬ߣߍ ߘߐ߫.",
    "ߊ߲ ߘߌ߫ ߖߍ߯ ߘߊߥߎ߲߫ ߛߌߣߌ߲߫.",
    "ߘߋ߲ ߞߊ߬ ߣߐߣߐ ߡߌ߲߬.",
    "ߦߙߌ ߣߌ߲߬ ߞߊߓߏ߲߬.",
    "ߊ߲ ߦߋ߫ ߛߓߍߟߌ ߞߍ߫ ߟߊ߫ ߊ߲ ߖߘߍ߬ ߞߊ߲ ߘߐ߫.",
    "ߛߌߟߊ ߞߊߢߌ߲߬ ߛߌߛߍ߲߬.",
]

SPANISH = [
    "Hoy llegó la lluvia.",
    "Los niños fueron a la escuela.",
    "Mi madre vende arroz en el mercado.",
    "El agua del río está fría.",
    "El maestro compró un libro nuevo.",
    "Nuestro pueblo está lejos.",
    "Mi padre trabaja en el campo.",
    "Mañana comeremos pescado.",
    "El niño se bebió la leche.",
    "Este árbol es grande.",
    "Escribimos en nuestra propia lengua.",
    "Ahora el camino está bien.",
]

NOTICES = [
    ("Wash your hands before you eat.", "Lábate las manos antes de comer."),
    ("The vaccine is free.", "La vacuna es libre."),
    ("Bring your child’s health card.", "Trae la cartilla de salud de tu hijo."),
    ("Send us a message if the fever returns.", "Mándanos un message si vuelve la fiebre."),
    ("The nurse is currently in the village.", "La enfermera está actualmente en el pueblo."),
    ("Keep medicines away from children.", "Guarda las medisinas lejos de los niños."),
    ("Drink plenty of clean water.", "Bebe mucha agua limpia."),
    ("The doctor will check your eyes.", "El médico te va a checkear los ojos."),
]
"""English, and a Spanish translation with some errors put in."""

CORRECTIONS = [
    ("Lávate las manos antes de comer.", ["spelling"]),
    ("La vacuna es gratuita.", ["mistranslation"]),
    ("Trae la cartilla de salud de tu hijo.", []),
    ("Mándanos un mensaje si vuelve la fiebre.", ["unnecessary loanword"]),
]
"""Of the first notices, with their error types."""

PHRASES = [
    ("Good morning, how is your family?", "Buenos días, ¿cómo está tu familia?"),
    ("Where is the nearest well?", "¿Dónde está el pozo más cercano?"),
    ("Thank you for your help.", "Gracias por tu ayuda."),
]
OPEN_PHRASES = ["Please speak more slowly.", "See you next week.", "What is this called?"]
OWN_PAIR = ("My neighbour keeps bees.", "Mi vecina cría abejas.")
QUESTION = "Is this a village well, or a borehole with a pump?"

GUIDELINES = """Translate the meaning, as you would say it to a neighbour.
Keep each sentence whole: do not split or join segments.
Write numbers in the digits of your own script."""

TERMS = [
    ("nqo_Nkoo", "market", "ߟߐ߯ߝߍ", "The place, not trade in general."),
    ("nqo_Nkoo", "water", "ߖߌ", ""),
    ("nqo_Nkoo", "child", "ߘߋ߲", "Of any age."),
    ("nqo_Nkoo", "milk", "ߣߐߣߐ", ""),
    ("spa_Latn", "clinic", "dispensario", "A village health post."),
    ("spa_Latn", "bus", "autobús", ""),
]
"""A target language, an English term, its translation and a note."""
