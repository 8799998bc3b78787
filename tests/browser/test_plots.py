from multitext.corpus.plots.charts import bars
from multitext.corpus.plots.fonts import standalone
from multitext.site.cli.corpus._reporting import FONTS
from multitext.web.middleware import STRICT

WORDS = {
    "nqo_Nkoo": ("ߡߊ߲߬ߘߋ߲߫", "NKo", "rtl"),
    "ary_Arab": ("الدارجة", "Arabic", "rtl"),
    "fuf_Adlm": ("𞤆𞤵𞤤𞤢𞤪", "Adlam", "rtl"),
    "sat_Olck": ("ᱥᱟᱱᱛᱟᱲᱤ", "Ol Chiki", "ltr"),
    "tzm_Tfng": ("ⵜⴰⵎⴰⵣⵉⵖⵜ", "Tifinagh", "ltr"),
}
LOOK = """async () => {
  const [label, bar] = ["text", "rect"].map((name) => document.querySelector(name));
  label.getBBox();
  await document.fonts.ready;
  const box = label.getBBox();
  const last = label.getNumberOfChars() - 1;
  return {
    fonts: [...document.fonts].filter((f) => f.status === "loaded").map((f) => f.family).join(),
    runs: label.getExtentOfChar(0).x > label.getExtentOfChar(last).x ? "rtl" : "ltr",
    beside: box.x > 0 && box.x + box.width < bar.getBBox().x,
  };
}"""


def test_labels_draw_in_their_own_font_and_direction_in_a_file_and_in_a_page(new_device, tmp_path):
    page = new_device()
    for language, (word, font, direction) in WORDS.items():
        plot, file = bars("Words", [(word, 1)], language), tmp_path / f"{language}.svg"
        file.write_text(standalone(plot, FONTS), "utf-8")
        page.goto(file.as_uri())
        found = page.evaluate(LOOK)
        assert (font in found["fonts"], found["runs"], found["beside"]) == (True, direction, True)

        policy = f'<meta http-equiv="Content-Security-Policy" content="{STRICT.split(";")[0]}">'
        html = tmp_path / f"{language}.html"
        html.write_text(f'<html dir="rtl"><meta charset="utf-8">{policy}<body>{plot}', "utf-8")
        page.goto(html.as_uri())
        assert page.evaluate(LOOK)["beside"]
