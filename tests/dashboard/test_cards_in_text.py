"""Card codes in a sentence are drawn as cards, in Chromium."""

from tests.dashboard.servers import hosting

AS_READ_ALOUD = """async (sentences) => {
  const { withCards } = await import("/static/js/components/cards_in_text.js");
  return sentences.map(([text, names]) => {
    const drawn = withCards(text, names);
    for (const card of drawn.querySelectorAll("[role=img]")) card.replaceWith(`[${card.getAttribute("aria-label")}]`);
    return drawn.textContent;
  });
}"""
SENTENCES = [
    ("Undo the Tc", [], "Undo the [10 of clubs]"),
    ("Read As 9d for Ann.", ["Ann"], "Read [ace of spades][9 of diamonds] for Ann."),
    ("As is in two places", [], "[ace of spades] is in two places"),
    ("Corrected Kd as As", [], "Corrected [king of diamonds] as [ace of spades]"),
    ("Ann won. As the host, she collects", [], None),
    ("Ask Jsé, 12s, Ah-Young or <b>Ahmed</b>", [], None),
    ("Ah beats As. As's kicker", ["Ah", "As"], None),
    ("Entered Ah As for Ah", ["Ah", "As"], "Entered [ace of hearts][ace of spades] for Ah"),
    ("Undo the Ah", ["Ah"], "Undo the [ace of hearts]"),
    ("Ah Kow (Jr) showed Ah", ["Ah Kow (Jr)"], "Ah Kow (Jr) showed [ace of hearts]"),
    ("Ah Kow's 2c", ["Ah Kow"], "Ah Kow's [2 of clubs]"),
]


def test_cards_are_drawn_and_names_and_words_are_left_alone(page, night):
    with hosting(night) as address:
        page.goto(f"{address}splits")
        read = page.evaluate(AS_READ_ALOUD, [[text, names] for text, names, _ in SENTENCES])
    assert read == [drawn or text for text, _, drawn in SENTENCES]
