"""Past nights' results, brought in from spreadsheets and from Poker Now's ledger.

Data runs one way: a file, its `sheets` of cells, their `tables`, a `layout`'s lines, the `nights`, and `importing`.
"""
