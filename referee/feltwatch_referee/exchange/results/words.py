"""What a column's heading means, in the languages that spreadsheets are most often kept in."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

# "won" is a result or a cash-out, and "balance" a result or a running total: the amounts have to say which.
Meaning = Literal[
    "date", "name", "game", "currency", "struck", "in", "rebuy", "out", "won", "lost", "net", "balance", "points",
    "amount", "total", "other",
]  # fmt: skip
AMOUNTS = ("in", "rebuy", "out", "won", "lost", "net", "balance", "points", "amount")

_WORDS: dict[Meaning, str] = {
    "date": """date, day, night, when, played on, time, timestamp, started, session start at, datum, tag, abend,
        spieltag, jour, soirée, fecha, día, data, giorno, serata, dag, dato, päivä, päivämäärä, pvm, dátum, tarih, дата,
        день, ημερομηνία, תאריך, التاريخ, 日付, 日時, 日期, 날짜, 일자, tanggal, ngày, วันที่""",
    "name": """name, names, player, players, nickname, nick, who, person, member, spieler, spielerin, teilnehmer, nom,
        prénom, joueur, joueurs, pseudo, nombre, jugador, jugadores, nome, giocatore, giocatori, jogador, jogadores,
        naam, speler, namn, spelare, navn, spiller, nimi, pelaaja, imię, gracz, jméno, hráč, név, játékos, nume,
        jucător, isim, oyuncu, имя, игрок, ім'я, гравець, όνομα, παίκτης, שם, שחקן, الاسم, اللاعب, 名前, 氏名,
        プレイヤー, 姓名, 名字, 玩家, 이름, 플레이어, nama, pemain, tên, người chơi, ชื่อ""",
    "game": """game, session, table, round, week, event, spiel, runde, tisch, woche, partie, semaine, partida, mesa,
        semana, partita, jogo, spel, игра""",
    "currency": "currency, währung, devise, moneda, valuta, moeda, waluta, валюта, 通貨, 货币, 통화",
    "struck": "struck out, void, deleted, cancelled",
    "in": """in, buy in, buy ins, bought in, bought, buy, missed buy in, paid in, cash in, entry, entry fee, stake,
        staked, invested, spent, einsatz, einkauf, einzahlung, eingezahlt, ein, cave, caves, mise, entrée, achat,
        entrada, compra, ingresso, entrata, puntata, inleg, inkoop, insats, inköp, indskud, innskudd, panos, sisäänosto,
        wpisowe, wpłata, vklad, beülő, giriş, бай ин, вход, закуп, взнос, קנייה, כניסה, バイイン, 参加費, 买入, 買入,
        바이인,
        start, start stack, starting stack, starting chips""",
    "rebuy": """rebuy, rebuys, add on, add ons, top up, top ups, re entry, re entries, reload, nachkauf, nachkäufe,
        recave, recaves, recompra, recompras, rientro, dokup, ребай, ребаи, докуп, リバイ, 补码, 리바이""",
    "out": """out, cash out, cash outs, cashed out, cashed, buy out, payout, paid out, prize, prizes, bounties, stack,
        chips, chip count, end, ending, left with, returned, adjustment, auszahlung, ausgezahlt, aus, endstand, sortie,
        tapis, retrait, salida, retiro, premio, cobro, uscita, incasso, saída, uit, uitbetaling, uitbetaald, ut, ud,
        utbetalning, udbetaling, utbetaling, ulos, wypłata, výplata, çıkış, кэшаут, кешаут, выход, вывод, יציאה,
        キャッシュアウト, 兑现, 带出, 캐시아웃""",
    "won": """won, win, wins, winnings, gewinn, gewonnen, gain, gains, ganancia, ganancias, vincita, ganho, ganhos,
        winst, vinst, gevinst, voitto, wygrana, výhra, nyeremény, kazanç, выигрыш, виграш, 賞金""",
    "lost": "lost, loss, losses, verlust, verloren, perte, pertes, pérdida, perdita, perda, verlies, проигрыш",
    "net": """net, nett, result, results, profit, profit loss, p l, pnl, win loss, won lost, gain loss, w l, up down,
        plus minus, netto, ergebnis, gewinn verlust, résultat, bénéfice, gain perte, gains pertes, resultado, neto,
        beneficio, risultato, profitto, lucro, líquido, resultaat, winst verlies, tulos, wynik, zysk, výsledek, zisk,
        eredmény, rezultat, sonuç, kâr, результат, прибыль, αποτέλεσμα, רווח, תוצאה, النتيجة, 収支, 損益, 結果, 盈亏,
        盈虧, 输赢, 结果, 손익, 수익, 결과, hasil, kết quả""",
    "balance": """balance, difference, diff, saldo, bilanz, differenz, solde, bilan, diferencia, bilancio, balans,
        bilans, баланс, итог""",
    "points": """points, pts, score, punkte, puntos, punti, pontos, punten, poäng, poeng, pisteet, punkty, очки, баллы,
        ポイント, 积分, 점수""",
    "amount": """amount, value, betrag, montant, importe, cantidad, monto, importo, valor, bedrag, belopp, kwota, 金額,
        金额, 금액""",
    "total": """total, totals, subtotal, grand total, sum, check, checksum, average, avg, overall, all time, ytd,
        running, cumulative, summe, gesamt, gesamtsumme, insgesamt, zwischensumme, kontrolle, durchschnitt, somme,
        totaux, moyenne, cumul, suma, totales, promedio, totale, somma, soma, totaal, som, summa, totalt, i alt,
        yhteensä, razem, celkem, součet, összesen, toplam, итого, всего, сумма, разом, σύνολο, סה"כ, المجموع, 合計,
        合计, 总计, 總計, 합계, 총계, jumlah, tổng, รวม""",
    "other": """note, notes, comment, comments, remarks, host, venue, location, place, position, rank, winner, hands,
        hours, duration, blinds, stakes, pot, rake, tip, tips, kitty, bank, house, fee, fees, food, pizza, year, month,
        id, no, nr, nights, sessions, games, notiz, notizen, bemerkung, kommentar, gastgeber, ort, platz, kasse, jahr,
        monat, remarque, lieu, cagnotte, notas, lugar, bote, opmerking, примечание, 備考, メモ, 备注, 비고""",
}
# Words that qualify a heading and leave its meaning as it is.
_FILLER = re.compile(r"\b(total|gesamt|totale|amount|final|initial|number|no|of|the|de|du|del|cents|usd|eur|gbp|\d+)\b")
_PERIODS = re.compile(r"\b(for|to|so far|per|season|saison|q\d|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*)\b")
# Of several words in one heading, the one that decides: "Game date" is a date, and "Net winnings" a result.
_DECIDING: tuple[Meaning, ...] = ("total", "other", "date", "net", "rebuy", "name", "out", "in", "won", "points")


def _plain(text: str) -> str:
    """In lower case, with no accents, marks or anything in brackets."""
    bare = re.sub(r"(?<=\S)\s*[(\[].*[)\]]", "", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in bare if not unicodedata.combining(c))))


_MEANINGS = {_plain(word).replace(" ", ""): meaning for meaning, words in _WORDS.items() for word in words.split(",")}


def _is_a_formula(text: str) -> bool:
    """Such as =SUM(1), which is a name if it is anything."""
    return text.lstrip("'").startswith(("=", "@"))


@lru_cache(maxsize=4096)
def exact_meaning(text: str) -> Meaning | None:
    """Of a text that is nothing but such a word, and so is unlikely to be somebody's name."""
    if re.sub(r"[\s/]", "", text) in ("+-", "+−", "±"):
        return "net"
    if _is_a_formula(text):
        return None
    plain = _plain(text)
    return _MEANINGS.get(plain.replace(" ", "")) or _MEANINGS.get(_FILLER.sub("", plain).replace(" ", ""))


@lru_cache(maxsize=4096)
def meaning(heading: str) -> Meaning | None:
    """Of a heading that may have other words in it."""
    words = _plain(heading).split()
    found = {_MEANINGS.get("".join(words[n : n + length])) for n in range(len(words)) for length in (1, 2)}
    return exact_meaning(heading) or next((each for each in _DECIDING if each in found), None)


@lru_cache(maxsize=4096)
def is_a_total(label: str) -> bool:
    """Whether a row or a column is one of totals. "Total for May 2024" is, and "Average Joe" is not."""
    words = [
        _MEANINGS.get(word)
        for word in _PERIODS.sub(
            "",
            _FILLER.sub(
                "",
                _plain(label),
            ),
        ).split()
    ]
    has_the_word = exact_meaning(label) == "total" or "total" in map(_MEANINGS.get, _plain(label).split())
    return has_the_word and (exact_meaning(label) == "total" or all(words)) and not _is_a_formula(label)
