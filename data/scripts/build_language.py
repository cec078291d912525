"""Write what each known word says about a text's language: above zero for another language, below it for English.

python -m data.scripts.build_language

The lists of foreign words are model-written. The English words are those of WordNet's adjectives and two of the
bundled corpora; Pros and Cons is left out so that false alarms can be measured on it.
"""

import unicodedata
from collections import Counter

import pandas as pd

from kit import datasets
from kit.resources import DATA
from kit.text.language import SURELY_ENGLISH
from kit.text.tokenise import tokenise
from kit.text.wordnet import familiarity, table
from kit.text.words import word_set

# Grammar words, and the commonest words of reviews.
FOREIGN = {
    "Spanish": """el la los las un una unos del de al y que en es son fue era está están estaba estuvo muy más pero por
        para con sin se lo le su mi mis nos este esta esto eso todo toda todos nada nunca siempre también como cuando
        porque ya hay tiene bien mal bueno buena buen buenos buenas malo mala malos mejor peor excelente pésimo pésima
        increíble perfecto genial encanta encantó gusta gustó recomiendo recomendable producto servicio comida calidad
        precio película habitación atención lugar llegó funciona sirve mucho poco bastante demasiado gracias caro sucio
        rápido lento aburrida compra dinero experiencia ubicación libro bonito delicioso deliciosa terminé vale pena
        amable cómodo cómoda limpio limpia estafa basura desastre decepción decepcionante fantástico maravilloso hermoso
        precioso espectacular agradable barato volveré jamás tarde trato envío batería pantalla habitaciones desayuno
        historia cumple esperaba defectuoso asco aburrido sucia lenta buenísimo malísimo""",
    "French": """le la les un une des du de au aux et est sont était été a très trop pas ne je j'ai il elle nous vous ce
        cet cette ces ça qui que mais pour avec sans dans sur en mon mes tout tous rien jamais plus peu assez bien bon
        bonne beau belle mauvais mauvaise nul nulle déçu déçue décevant parfait parfaite génial magnifique agréable
        produit qualité prix livraison chambre accueil recommande merci vraiment beaucoup cher rapide conforme éviter
        fuir à y sympa délicieux fonctionne marche propre séjour repas livre aussi même fait ennuyeux achat arnaque
        totale charmant charmante confortable accueillant chaleureux excellente superbe efficace pratique joli jolie
        lente bruyant déception catastrophique inadmissible déconseille satisfait satisfaite ravi ravie reviendrai
        serveur équipe endroit histoire taille reçu cassé colis fonctionnement dommage moyen j'adore c'est n'est
        c'était""",
    "German": """der die das den dem des ein eine einen einem einer und ist sind war waren hat habe haben wird wurde
        nicht kein keine sehr zu zum zur ich wir es sie mit für von vom auf aus im bei nach aber auch nur noch schon wie
        wenn dass sich mir mich alles nichts nie immer wieder leider ganz viel mehr gut gute guter gutes toll tolle
        toller tolles schlecht schlechte schlechter schlechtes schön schöne produkt qualität preis lieferung essen
        zimmer empfehlen empfehlenswert zufrieden enttäuscht kaputt schnell schnelle lecker freundlich teuer danke gerne
        einfach wirklich echt klasse perfekt funktioniert langweilig schrecklich schrott gerät buch nett nette nettes
        bequem sauber schmutzig dreckig unfreundlich katastrophe enttäuschung enttäuschend hervorragend ausgezeichnet
        empfehlung leistung verarbeitung versand akku frühstück betten bedienung günstig langsam defekt müll spannend
        spitze bestens passt geht kann kaum etwas gekauft furchtbar mangelhaft""",
    "Italian": """il lo la gli le un una di da del della dei delle al alla nel nella e è ed che non per con ma più molto
        troppo poco sono era ho ha abbiamo si mi ci questo questa tutto tutti niente mai sempre anche come bene buono
        buona buon ottimo ottima ottimi pessimo pessima bello bella bellissimo bellissima brutto perfetto eccellente
        orribile prodotto servizio qualità prezzo cibo consiglio consigliato sconsiglio deluso delusione grazie davvero
        veramente funziona veloce spedizione personale pulito noioso stato arrivato acquisto gentile cortese disponibile
        camere colazione posizione fantastico fantastica meraviglioso stupendo buonissimo buonissima pochissimo scadente
        scarso scarsa sporco deludente truffa schifo soddisfatto torneremo batteria consegna comodo perfetta accogliente
        ristorante soldi evitare difettoso capolavoro""",
    "Portuguese": """o os um uma de do da dos das em na ao e é que não muito muita mais mas com sem para pra por foi era
        está são tem eu meu minha você isso esse essa tudo nada nunca bem bom boa ótimo ótima péssimo péssima ruim
        horrível excelente perfeito maravilhoso adorei amei gostei recomendo produto qualidade preço atendimento entrega
        chegou comida filme obrigado lindo demais veio funciona dinheiro melhor pior quarto porcaria lixo chato gostoso
        gostosa maravilhosa perfeita confortável limpo sujo atrasou demorou defeito quebrou decepção funcionários
        simpático simpáticos bateria localização prazo comprei voltarei incrível terrível fraco parabéns""",
    "Dutch": """de het een en van ik wij je ze niet geen zeer heel erg te met voor op aan naar bij uit maar ook nog wel
        dat dit deze die er zijn heb heeft hebben werd wat alles niets nooit weer veel goed goede slecht slechte mooi
        mooie leuk leuke lekker fijn prima geweldig heerlijk kwaliteit prijs eten kamer snel snelle levering aanrader
        tevreden teleurgesteld vriendelijk personeel werkt echt helaas duur kapot bediening saai waardeloos netjes
        verpakt vies schoon gezellig uitstekend prachtig verschrikkelijk teleurstellend jammer matig traag bedden
        ontbijt locatie bezorging geleverd afrader handig goedkoop onvriendelijk niks zeker verhaal""",
    "Scandinavian": """och og att at det den en ett et är er var jag jeg vi inte ikke ikkje på av af till til med för
        som har hade havde hadde men från fra ingen inget aldrig aldri mycket meget mye veldig väldigt rigtig riktigt
        helt alt allt också også så bra godt gott dålig dåligt dårlig dårligt fin fint flott jättebra fantastisk nöjd
        fornøyd tilfreds besviken skuffet rekommenderar rekommenderas anbefales anbefaler kvalitet pris snabb hurtig
        rask leverans maten fungerar fungerer virker trevlig hyggelig dejlig tack takk igen igjen filmen skräp usel
        uselt kass toppen grym fantastiskt utmärkt prisvärd smidig trasig tråkig elendig kjempebra kjempegod lækker
        fremragende udmærket venlig skuffende kedelig kjedelig anbefale dyrt billig rummet værelse frukost frokost maden
        produkten produktet batteriet aldeles nogen noe""",
    "Polish": """i w z na do nie się jest są był była było że ale jak po za od dla tak ten bardzo co już tylko przez
        wszystko nic nigdy mnie jestem dobry dobra dobre dobrze zły słaby słaba świetny świetna świetne fajny fatalny
        fatalna okropny polecam jakość cena obsługa jedzenie szybka szybko dostawa działa zadowolony pokój porządku
        porażka totalna tragedia miły miła miłe czysty czyste czysto brudno pokoje personel nudny smaczne pyszne
        wspaniały rewelacja beznadziejny kiepski tandeta szkoda pieniędzy zadowolona zgodny opisem przesyłka wysyłka
        towar krótko warto niestety trochę bardziej jakości dziękuję""",
    "Turkish": """ve bir bu şu çok ama için ile değil de da mi ne daha en gibi kadar hiç her şey yok var ben biraz gayet
        gerçekten kesinlikle iyi iyiydi güzel güzeldi kötü kötüydü harika berbat mükemmel ürün ürünü kalite kaliteli
        kalitesiz fiyat kargo hızlı geldi tavsiye ederim etmem etmiyorum teşekkürler beğendim memnun otel rezalet süper
        muhteşem bayıldım temiz kirli ilgili ilgisiz lezzetli pahalı ucuz yavaş bozuk sıkıcı başarılı pişman memnunum
        kaldım aldım almayın odalar yemek yemekler hizmet teslimat sorunsuz hemen asla olarak fena""",
    "Indonesian": """dan yang di ke dari ini itu tidak tak nggak gak bukan sangat sekali banget dengan untuk tapi saya
        aku kami ada sudah udah belum juga lagi bisa akan karena kurang cukup sama bagus baik buruk jelek enak mantap
        murah mahal cepat lambat rusak kecewa puas barang barangnya produk kualitas harga pelayanan pengiriman makanan
        makanannya sesuai terima kasih suka ramah bersih kamar filmnya penipu parah nyaman kotor lama lumayan keren
        mantul rasanya harganya tempatnya pesanan sampai bagusnya awet lezat hambar dingin mengecewakan memuaskan
        membosankan makasih respon rapi baterai tempat jangan beli bgt yg""",
    "Hindi": """hai hain tha thi ka ki ke ko se mein mai ne ye yeh woh aur bhi nahi nahin bahut bohot bahot bhut kya koi
        kuch ek ekdum bilkul lekin mujhe mera meri maine iska iski bhai yaar accha acha achha acchi achi achhi bekar
        bekaar bakwas bakwaas ghatiya kharab badhiya badiya zabardast mast sahi paisa paise vasool barbaad khana kaam
        karta karo raha rahi gaya laga lagi liye pasand aaya maza sabse hota faltu ganda gandi bura buri sasta mehenga
        shandar shaandar lajawab behtareen dhokha dosto lena kharido dekho dekhne jaldi khatam thoda zyada itna kabhi
        nhi hua hui gayi wala wali theek thik bohat""",
}

# As much at home in English as in another language, so evidence of neither.
SHARED = word_set(
    """a i in is was to of no me so an on or as at am be by we he do for her had my are will also over
    hotel restaurant service film super top ok okay horrible terrible excellent total normal ideal original personal
    product camera pizza menu design app fine fatal superb impossible simple real genial god dog bad mad men man
    die war hat den met son come per plus pour ten sin van mine ben dan car im w z nada mat att
    tha thi wat wel yeh dem dat ya ha ve co com ed meme fur till heel maine
    confortable gentile lama
    café cafés crème brûlée brulée fraîche entrée entrées purée puréed sauté sautéed soufflé flambé pâté crêpe crêpes
    jalapeño jalapeños piña açaí phở bánh mì rosé décor cliché clichés clichéd naïve déjà fiancé fiancée résumé"""
)
# English texts quote these now and then, but seldom without plenty of English around them.
UNMISTAKABLE = word_set("der das und ist que une très muy molto het een")
# Other languages borrow these less often than English nouns, and they are what a terse English review is made of.
OPINIONS = word_set(
    """good great love loved loves best worst awful amazing awesome lovely delicious tasty rocks rules sucks boring
    beautiful wonderful brilliant masterpiece liked hated poor favorite favourite overrated"""
)


def unaccented(word: str) -> str:
    """The word as it is typed on an English keyboard."""
    letters = unicodedata.normalize("NFD", word.replace("ı", "i").replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def main() -> None:
    """Write ``language.parquet``, with a ``word`` and its ``weight`` in each row."""
    documents: Counter[str] = Counter()
    for corpus in datasets.polarity(), datasets.product_reviews():
        for text in corpus.documents.df()["text"]:
            documents.update(tokenise([text]).column("word").unique().to_pylist())
    english = {word for word, count in documents.items() if count >= 3} | set(familiarity("ADJ"))
    lemmas = set(table("senses")["lemma"])
    # Most languages have a word for nearly any two letters.
    weights = {word: -1 if len(word) > 2 else 0 for word in english if word.isascii() and word.isalpha()}
    for listed in word_set(" ".join(FOREIGN.values())):
        for word in listed, unaccented(listed):
            # A word that English texts use too, in a name or a title, is not enough by itself.
            borrowed = documents[word] >= 3 or len(word) <= 2 or word in lemmas
            weights[word] = 1 if borrowed and word not in UNMISTAKABLE else 2
    weights |= dict.fromkeys(SHARED, 0) | dict.fromkeys(SURELY_ENGLISH | OPINIONS, -3)
    rows = pd.DataFrame(sorted(weights.items()), columns=["word", "weight"]).astype({"weight": "int8"})
    rows.to_parquet(DATA / "language.parquet", compression="zstd", index=False)


if __name__ == "__main__":
    main()
